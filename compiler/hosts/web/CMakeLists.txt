# The library as one WebAssembly module, for the worker of the page in page/.
add_executable(engine)
cover_sources(engine .)
target_link_libraries(engine PRIVATE cover::cover nlohmann_json::nlohmann_json)
set_target_properties(engine PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
# With the stack first, overflowing it is a trap, and does not spoil the data.
target_link_options(engine PRIVATE --no-entry -sENVIRONMENT=worker -sEXPORT_ES6 -sFILESYSTEM=0
  -sDYNAMIC_EXECUTION=0 -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=4MB -Wl,--stack-first
  -sALLOW_TABLE_GROWTH -sEXPORTED_FUNCTIONS=_answer,_free
  -sEXPORTED_RUNTIME_METHODS=addFunction,stringToNewUTF8,UTF8ToString)
