add_library(cover_compiler STATIC)
cover_sources(cover_compiler . evaluator library lowering open resolver values)
target_link_libraries(cover_compiler PUBLIC cover_grammar cover::runtime PRIVATE PkgConfig::UTF8PROC)

add_subdirectory(hosts/cli)
