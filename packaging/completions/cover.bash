# shellcheck shell=bash
# Completion for cover. The words come from the program's own help, so they are always its words.

# _cover_help PROGRAM HEADING [COMMAND] prints the lines below a heading of the help.
_cover_help() {
  "$1" "${@:3}" --help 2>/dev/null | sed -n "/^$2:/,/^\$/s/^  //p"
}

# _cover_offer ARGUMENTS... adds what compgen makes of them.
_cover_offer() {
  local candidate
  while IFS= read -r candidate; do COMPREPLY+=("$candidate"); done < <(compgen "$@")
}

_cover_offer_files() {
  compopt -o filenames 2>/dev/null
  _cover_offer -f -- "$1"
}

_cover() {
  local program=${1/#\~/$HOME} command=${COMP_WORDS[1]} word=$2 option=$3
  COMPREPLY=()
  if ((COMP_CWORD == 1)); then
    _cover_offer -W "$(_cover_help "$program" Commands | cut -d' ' -f1) --help --version" -- "$word"
    return
  fi

  # Bash cuts `--format=line` and `n=8` into three words.
  local attached=
  if [[ ${COMP_WORDS[COMP_CWORD]} == = ]]; then
    attached=yes word=
  elif [[ $option == = ]]; then
    attached=yes option=${COMP_WORDS[COMP_CWORD - 2]}
  fi

  local line names=(--help)
  local choices='  ([a-z]+( \(default\))?(, [a-z]+)*) or ([a-z]+)$' attachment='\[=([a-z|]+)\]'
  while IFS= read -r line; do
    names+=("${line%%[ []*}")
    if [[ $line == "$option "[A-Z]* ]]; then
      if [[ $line =~ $choices ]]; then
        line="${BASH_REMATCH[1]/ (default)/} ${BASH_REMATCH[4]}"
        _cover_offer -W "${line//,/}" -- "$word"
      elif [[ $line == "$option FILE"* ]]; then
        _cover_offer_files "$word"
      fi
      return
    elif [[ $attached && $line == "${option}["* && $line =~ $attachment ]]; then
      _cover_offer -W "${BASH_REMATCH[1]//|/ }" -- "$word"
    fi
  done < <(_cover_help "$program" Options "$command")

  if [[ $attached ]]; then return; fi
  if [[ $word == -* ]]; then
    _cover_offer -W "${names[*]}" -- "$word"
    return
  fi
  if [[ $command != example ]]; then _cover_offer_files "$word"; fi
  if [[ $command != merge ]]; then
    _cover_offer -W "$("$program" example 2>/dev/null | cut -d' ' -f1)" -- "$word"
  fi
}

complete -F _cover cover
