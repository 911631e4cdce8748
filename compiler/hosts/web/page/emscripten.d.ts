// The script that Emscripten writes beside engine.wasm.
declare module "cover-engine" {
  export interface Instance {
    _answer(request: number, onProgress: number): number;
    _free(text: number): void;
    addFunction(listener: (share: number, soFar: number) => void, signature: string): number;
    stringToNewUTF8(text: string): number;
    UTF8ToString(text: number): string;
  }

  export default function instantiate(hooks: {
    instantiateWasm(
      imports: WebAssembly.Imports,
      done: (instance: WebAssembly.Instance) => void,
    ): void;
  }): Promise<Instance>;
}
