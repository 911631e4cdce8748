# Run while installing: fills TEMPLATE with what PROGRAM prints for `--help`, so that the page names
# every command and option, and installs it under MANDIR. SCRATCH is a path that it may write to.

cmake_policy(VERSION 3.22)

function(ask_program answer)
  execute_process(COMMAND "${PROGRAM}" ${ARGN} OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
  string(REPLACE "-" "\\-" text "${text}")
  string(REPLACE "'" "\\(aq" text "${text}")
  string(REPLACE ";" "<semicolon>" text "${text}")  # it would cut a list
  set(${answer} "${text}" PARENT_SCOPE)
endfunction()

# The list of the indented lines below `heading`.
function(lines_under heading text answer)
  if(NOT text MATCHES "\n${heading}:\n((  [^\n]*\n)+)")
    message(FATAL_ERROR "the help has no section called ${heading}")
  endif()
  string(REGEX MATCHALL "[^ \n][^\n]*" lines "${CMAKE_MATCH_1}")
  set(${answer} "${lines}" PARENT_SCOPE)
endfunction()

function(append_options page)
  foreach(line IN LISTS ARGN)
    string(REGEX MATCH "^([^ []+)( ?[^ ]*)  +(.*)" line "${line}")
    string(APPEND ${page} ".TP\n\\fB${CMAKE_MATCH_1}\\fI${CMAKE_MATCH_2}\\fR\n${CMAKE_MATCH_3}\n")
  endforeach()
  set(${page} "${${page}}" PARENT_SCOPE)
endfunction()

function(write_manual_page)
  ask_program(VERSION --version)
  string(STRIP "${VERSION}" VERSION)
  ask_program(help --help)
  lines_under(Commands "${help}" commands)
  list(TRANSFORM commands REPLACE " .*" "" OUTPUT_VARIABLE names)

  foreach(name IN LISTS names)
    ask_program(help ${name} --help)
    lines_under(Options "${help}" options_of_${name})
    lines_under(Examples "${help}" examples_of_${name})
    if(NOT DEFINED common)
      set(common "${options_of_${name}}")
    endif()
    set(lacking "${common}")
    list(REMOVE_ITEM lacking ${options_of_${name}})
    list(REMOVE_ITEM common ${lacking})
  endforeach()
  append_options(COMMON_OPTIONS ${common})

  foreach(name line IN ZIP_LISTS names commands)
    string(REGEX MATCH "^([^ ]+ ?[^ ]*)  +(.)(.*)" line "${line}")
    string(STRIP "${CMAKE_MATCH_1}" synopsis)
    string(TOUPPER "${CMAKE_MATCH_2}" initial)
    string(APPEND COMMANDS ".SS cover ${synopsis}\n${initial}${CMAKE_MATCH_3}.\n")
    list(REMOVE_ITEM options_of_${name} ${common})
    append_options(COMMANDS ${options_of_${name}})
    list(JOIN examples_of_${name} "\n" examples)
    string(APPEND COMMANDS ".PP\nFor example:\n.RS 4\n.EX\n${examples}\n.EE\n.RE\n")
  endforeach()

  foreach(part IN ITEMS COMMANDS COMMON_OPTIONS)
    string(STRIP "${${part}}" ${part})
    string(REPLACE "<semicolon>" ";" ${part} "${${part}}")
  endforeach()
  configure_file("${TEMPLATE}" "${SCRATCH}" @ONLY)
endfunction()

cmake_path(ABSOLUTE_PATH MANDIR BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}")
cmake_path(ABSOLUTE_PATH DOCDIR BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}")
write_manual_page()
file(INSTALL "${SCRATCH}" DESTINATION "${MANDIR}/man1")
file(REMOVE "${SCRATCH}")  # after `sudo`, its owner would be root
