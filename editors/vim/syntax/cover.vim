" Vim syntax file for cover's models.
" Most of the language's words can also be names, so they are told by what stands around them.

if exists('b:current_syntax')
  finish
endif

syntax keyword coverKeyword and at else for if in let not or then where
syntax keyword coverBoolean true false
syntax keyword coverConstant pentominoes soma tetrominoes
syntax keyword coverFunction contained abs all any box cartesian choose chosen combinations
syntax keyword coverFunction contained components enumerate get grid hexagon index int islands join
syntax keyword coverFunction contained len lines list max min neighbours orientations pairs
syntax keyword coverFunction contained permutations placements polyforms product random_cover read
syntax keyword coverFunction contained rect region regions reversed sample set shapes shift shuffle
syntax keyword coverFunction contained by_headings parse_json parse_table spread
syntax keyword coverFunction contained sorted split str subset sum tuple union values zip

" A match loses to a later one that starts at the same place.
syntax match coverCall '\<\k\+\ze(' contains=coverFunction
syntax match coverNumber '\<\d[0-9_]*\>'
syntax match coverOperator '\.\.\|[-+*/%|&<>=]\|!='

" After a word that is not a name, there is a space and then a value.
let s:value = '\ze\s\+\%([^ =,:;#}|&<>+*/%.!]\)\@=\%(\%(and\|at\|else\|for\|in\|or\|then\|where\)\>\)\@!'
execute 'syntax match coverStatement ''\%(\%(^\|[;{]\)\s*\)\@80<=\<\%('
      \ . 'assert\|board\|change\|clue\|draw\|expect\|extend\|fn\|forbid\|given\|import\|'
      \ . 'items\|lattice\|mark\|optional\|param\|prefer\|require\|row\|say\|show\)' . s:value . "'"
execute 'syntax match coverStatement ''\%(\%(^\|[;{:,]\)\s*\)\@80<=\<'
      \ . '\%(note\|outline\|shade\|stroke\)' . s:value . "'"
execute 'syntax match coverClause ''\%(\%(\k\|[])}"]\)\s\+\)\@80<=\<'
      \ . '\%(as\|between\|cost\|draw\|times\|with\)' . s:value . "'"
execute 'syntax match coverClause ''\%(\%(^\|,\|\<with\)\s*\)\@80<=\<puzzle' . s:value . "'"
syntax match coverClause '\%(\%(\k\|[])}]\)\s\+\)\@80<=\<dashed\>\ze\s*\%($\|[,;#}]\|as\>\)'
syntax match coverClause '\%(\k\s\+\)\@80<=\<per\s\+\%(column\|row\)\>'
syntax match coverClause '\%(\<expect\s\+\)\@80<=\%(picture\|rows\|some\)\>'
syntax match coverClause '\%(\d\s\+\)\@80<=distinct\%(\s\+\%(all\|rotate\)\)\=\>'
syntax match coverConstant '\%(\<lattice\s\+\)\@80<=\%(cube\|hex\|square\|triangle\)\>'

syntax match coverComment '#.*' contains=@Spell
syntax match coverEscape contained '\\[nt"\\{}]'
syntax region coverString start='"' end='"\|$' contains=coverEscape,coverInsertion
syntax region coverString start='"""' end='"""'
syntax region coverInsertion contained matchgroup=coverEscape start='{' end='}\|$' contains=@coverValue
syntax region coverBraces contained start='{' end='}\|$' contains=@coverValue
syntax cluster coverValue contains=coverKeyword,coverBoolean,coverConstant,coverCall,coverNumber
syntax cluster coverValue add=coverOperator,coverString,coverBraces

" The two ends of a raw string look alike.
syntax sync fromstart

highlight default link coverBoolean Boolean
highlight default link coverClause Keyword
highlight default link coverComment Comment
highlight default link coverConstant Constant
highlight default link coverEscape SpecialChar
highlight default link coverFunction Function
highlight default link coverKeyword Keyword
highlight default link coverNumber Number
highlight default link coverOperator Operator
highlight default link coverStatement Statement
highlight default link coverString String

let b:current_syntax = 'cover'
