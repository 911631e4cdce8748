// Starts `cover lsp`, and starts it again when the setting that names the program changes.

import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

let client: LanguageClient | undefined;

async function start(): Promise<void> {
  const command = vscode.workspace.getConfiguration("cover").get("path", "cover");
  const server = { command, args: ["lsp"] };
  client = new LanguageClient("cover", server, { documentSelector: [{ language: "cover" }] });
  try {
    await client.start();
  } catch {
    client = undefined;
    void offerSettings(command);
  }
}

async function offerSettings(command: string): Promise<void> {
  const message = `Cannot start "${command} lsp". Install cover, or set cover.path.`;
  if (await vscode.window.showErrorMessage(message, "Open Settings")) {
    await vscode.commands.executeCommand("workbench.action.openSettings", "cover.path");
  }
}

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  context.subscriptions.push(
    vscode.workspace.onDidChangeConfiguration(async (change) => {
      if (!change.affectsConfiguration("cover.path")) return;
      await deactivate();
      await start();
    }),
  );
  await start();
}

export async function deactivate(): Promise<void> {
  await client?.stop();
}
