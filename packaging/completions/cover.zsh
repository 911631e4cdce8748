#compdef cover
# Completion for cover. The words come from the program's own help, so they are always its words.

setopt local_options extended_glob
local program=${~words[1]} line name value help action MATCH MBEGIN MEND
local -a entries match mbegin mend

# _cover_help HEADING [COMMAND] prints the lines below a heading of the help.
_cover_help() {
  $program $2 --help 2>/dev/null | sed -n "/^$1:/,/^\$/s/^  //p"
}

_cover_examples() {
  local -a examples=(${(f)"$($program example 2>/dev/null | sed 's/  */:/')"})
  _describe -t examples example examples
}

if (( CURRENT == 2 )); then
  entries=(${(f)"$(_cover_help Commands | sed 's/ .*  /:/')"})
  [[ $PREFIX == -* ]] && entries=('--help:list the commands' '--version:name this release')
  _describe -t commands command entries
  return
fi

for line in ${(f)"$(_cover_help Options $words[2])"}; do
  name=${line%%[ \[]*} value=${${line%%  *}#$name} help=${line##*  }
  if [[ $value == \[=(#b)(*)\] ]]; then
    action="::value:(${match[1]//\|/ })" name+='=-'
  elif [[ -z $value ]]; then
    action=
  else
    if [[ $help == [a-z]##( \(default\)|)(, [a-z]##)#' or '[a-z]## ]]; then
      action="(${${${help/ \(default\)/}/ or / }//,/})"
    elif [[ $value == ' FILE' ]]; then
      action=_files
    else
      action=' '
    fi
    action=":${value# }:$action"
    [[ $name == --* ]] && name+='='
  fi
  entries+=("*${name}[${help//(#m)[\]:]/\\$MATCH}]$action")
done

case $words[2] in
  example) entries+=('1:example:_cover_examples') ;;
  merge) entries+=('*:checkpoint:_files') ;;
  *) entries+=('*:model:{_alternative files:file:_files examples:example:_cover_examples}') ;;
esac
shift words
(( CURRENT-- ))
_arguments '--help[list the options]' $entries
