add_library(cover_grammar STATIC)
cover_sources(cover_grammar .)
target_link_libraries(cover_grammar PRIVATE cover::runtime taocpp::pegtl PkgConfig::UTF8PROC)
