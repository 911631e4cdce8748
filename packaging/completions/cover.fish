# Completion for cover. The words come from the program's own help, so they are always its words.

# __cover_help PROGRAM HEADING [COMMAND] prints the lines below a heading of the help.
function __cover_help -a program heading
    $program $argv[3..-1] --help 2>/dev/null | sed -n "/^$heading:/,/^\$/s/^  //p"
end

# The values of the option that a line of the help describes.
function __cover_values -a line word
    if set -l list (string match -r '  ([a-z]+(?: \(default\))?(?:, [a-z]+)* or [a-z]+)$' -- $line)
        string replace -ra ' \(default\)|,| or\b' '' -- $list[2] | string split ' '
    else if string match -qr '^\S+ FILE' -- $line
        __fish_complete_path $word
    else
        string match -rg '^\S+\[=([\w|]+)\]' -- $line | string split '|'
    end
end

function __cover_candidates
    set -l words (commandline -opc)
    set -l word (commandline -ct)
    set -l program (string replace -r '^~' $HOME -- $words[1])
    if test (count $words) = 1
        __cover_help $program Commands | string replace -r ' .*  ' \t
        printf '%s\t%s\n' --help 'list the commands' --version 'name this release'
        return
    end

    set -l options (__cover_help $program Options $words[2])
    if set -l line (string match -r -- '^'(string escape --style=regex -- $words[-1])' [A-Z].*' $options)
        __cover_values $line "$word"
    else if set -l parts (string match -r -- '^(--[a-z-]+)=(.*)' "$word")
        set -l line (string match -r -- "^$parts[2]"'[ [].*' $options)
        and printf '%s\n' $parts[2]=(__cover_values $line "$parts[3]")
    else if string match -q -- '-*' "$word"
        string replace -r -- '[ [].*  | +' \t $options '--help  list the options'
    else
        test $words[2] = example; or __fish_complete_path "$word"
        test $words[2] = merge; or $program example 2>/dev/null | string replace -r ' +' \t
    end
end

complete -c cover -f -a '(__cover_candidates)'
