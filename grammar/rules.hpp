// The grammar of the .cover language, from literals up to a file. tokens.hpp has names and space.
//
// Besides PEGTL's seq, sor (the first that matches), opt, star, plus, at and not_at:
//
//   word<"if">, symbol<"+">      a token; with several spellings, any one of them
//   GoesOn                       the line may go on after the token before
//   need<R, "words">             R, or else the error "expected words"
//   refuse<R, "message">         an error if R is here
//   statements<R, End, "words">  any number of R, then End; reads on after a mistake in one
//   node<Form, R...>             R..., recorded for the syntax tree
//   extended<Form, A, B>         A, then perhaps B; recorded only with B
//
// A form is chosen by its first token or two, and is then committed to. Only the condition of an
// `if` in a `show` block is read twice, and no block lies inside a condition, so parsing takes
// linear time.
#pragma once

#include "grammar/tokens.hpp"

namespace cover::parsing {

// clang-format off

struct Expression;
struct Value : need<Expression, "a value"> {};
struct Name : node<Form::name, not_at<at_word<syntax::is_reserved>>, token<Identifier>> {};

// More of a list in brackets, where the last element may have a comma after it.
template <class Element>
struct more : seq<star<Comma, Element>, opt<Comma>> {};

template <class Element>
struct any_number_of : opt<Element, more<Element>> {};

// ---- Literals -----------------------------------------------------------------------------------

struct Integer : node<Form::integer,
    token<pegtl::digit, star<opt<one<'_'>>, pegtl::digit>,
          not_at<refuse<seq<Letters, TokenEnd>, "a number runs into a name here",
                        "numbers are decimal, as in `1_000`, and a product needs its `*`">>>> {};

struct Boolean : node<Form::boolean, word<"true", "false">> {};

struct RawString : node<Form::raw_string, sor<
    token<literal<R"(""")">, until<literal<R"(""")">>>,
    refuse<token<literal<R"(""")">>, R"(this `"""` is never closed)">>> {};

struct Escape : sor<
    seq<one<'\\'>, one<'n', 't', '"', '\\', '{', '}'>>,
    refuse<seq<one<'\\'>, opt<one<'\''>>, TokenEnd>, "unknown escape in a string",
           R"(the escapes are \n \t \" \\ \{ and \}, and a `"""` string takes any text as it is)">> {};

struct Characters : node<Form::characters, plus<sor<not_one<'"', '{', '\\', '\n'>, Escape>>, TokenEnd> {};

struct Insertion : seq<one<'{'>,
    inside<Bracket::insertion, Space, Value, need<one<'}'>, "`}`, to end the insertion">>, TokenEnd> {};

struct String : node<Form::string,
    token<one<'"'>, TokenEnd, star<sor<Characters, Insertion>>, need<one<'"'>, "`\"`, to end the string">>> {};

// ---- Patterns and clauses -----------------------------------------------------------------------

struct Pattern;

// `(x)` only groups, and `(x,)` is a tuple: the first comma is recorded to tell them apart.
template <class Element>
struct group_or_tuple : opt<Element, opt<node<Form::comma, Comma>, any_number_of<Element>>> {};

struct Pattern : sor<Name,
    node<Form::round_pattern, brackets<'(', group_or_tuple<Pattern>, ')', "a name, `,` or `)`">>> {};

struct Definition : seq<need<Pattern, "a name">, need<Equals, "`=`">, Value> {};
struct Where : node<Form::where, word<"where">, GoesOn, Value> {};

struct Clause : sor<
    node<Form::let, word<"let">, Definition, opt<Where>>,
    node<Form::each, Pattern, need<word<"in">, "`in`">, GoesOn, Value, opt<Where>>> {};

struct NeededClause : need<Clause, "a name to loop over, or `let`"> {};

// ---- Expressions, tightest first ----------------------------------------------------------------

struct Comprehension : node<Form::comprehension, word<"for">, NeededClause, more<Clause>> {};

// What follows the first element decides between a list of them and a comprehension.
struct Elements : opt<Expression, sor<Comprehension, more<Expression>>> {};

struct Round : node<Form::round, brackets<'(', group_or_tuple<Expression>, ')', "`,` or `)`">> {};
struct List : node<Form::list, brackets<'[', Elements, ']', "`,` or `]`">> {};

struct MapColon : node<Form::map, Colon> {};
struct Pair : seq<Expression, need<Colon, "`:` and this key's value">, Value> {};

struct SetOrMap : node<Form::set, brackets<'{',
    sor<MapColon,
        opt<Expression, sor<seq<MapColon, Value, sor<Comprehension, more<Pair>>>,
                            Comprehension,
                            more<Expression>>>>,
    '}', "`,` or `}`">> {};

struct NameOrCall : extended<Form::call, Name, brackets<'(', Elements, ')', "`,` or `)`">> {};

struct Atom : sor<Integer, RawString, String, Round, List, SetOrMap, NameOrCall, Boolean> {};

// The `..` of `xs[2..]` and `times 1..`.
struct OpenEnd : node<Form::open_end, symbol<"..">> {};

struct Index : node<Form::index, brackets<'[', seq<Value, sor<OpenEnd, more<Expression>>>, ']', "`,` or `]`">> {};
struct Indexed : extended<Form::indexed, Atom, plus<Index>> {};

template <class Spelling>
struct binary : seq<node<Form::op, Spelling>, GoesOn> {};

template <class Operand>
struct operand : need<Operand, "a value"> {};

// Operands joined by operators of one precedence.
template <class Operand, class Spelling, Form Kind = Form::operation>
struct joined : extended<Kind, Operand, plus<binary<Spelling>, operand<Operand>>> {};

template <class Spelling, class Operand>
struct prefixed : node<Form::unary, node<Form::op, Spelling>, nested<operand<Operand>>> {};

struct Signed;
struct Power : extended<Form::operation, Indexed, seq<binary<symbol<"**">>, nested<operand<Signed>>>> {};
struct Signed : sor<Power, prefixed<symbol<"-">, Signed>> {};
struct Product : joined<Signed, symbol<"*", "/", "%">> {};
struct Sum : joined<Product, symbol<"+", "-">> {};
struct Range : extended<Form::range, Sum, seq<symbol<"..">, Sum>> {};
struct Intersection : joined<Range, symbol<"&">> {};
struct Union : joined<Intersection, symbol<"|">> {};

struct Comparison : joined<Union,
    sor<symbol<"==", "!=", "<=", ">=", "<", ">">, word<"in">, seq<word<"not">, word<"in">>>,
    Form::comparison> {};

struct Negation : sor<prefixed<word<"not">, Negation>, Comparison> {};
struct Conjunction : joined<Negation, word<"and">> {};
struct Disjunction : joined<Conjunction, word<"or">> {};

struct Conditional : node<Form::conditional,
    plus<word<"if">, nested<Value,
         need<word<"then">, "`then`">, GoesOn, Value>,
         need<word<"else">, "`else`">, GoesOn>,
    operand<Disjunction>> {};

struct Expression : sor<Conditional, Disjunction> {};

// A word that is not reserved is a keyword only if this follows, wherever it could also be a name.
struct ValueFollows : at<sor<
    one<'(', '[', '{', '"', '-'>, pegtl::digit, Name, whole_word<"true", "false", "if">,
    seq<word<"not">, not_at<whole_word<"in">>>>> {};

// ---- Blocks, and the statements that stand in any of them ---------------------------------------

struct LineEnd : seq<sor<one<'\n'>, token<one<';'>>>, Blanks> {};
struct AtEnd : at<sor<one<'\n', ';', '}'>, eof>> {};

template <class Statement>
struct ended : seq<Statement, need<AtEnd, "the end of the statement">, star<LineEnd>> {};

// In a block of entries, a comma separates as well as a line end does.
template <class Entry>
struct separated : seq<Entry, need<sor<Comma, AtEnd>, "`,` or the end of the line">, star<LineEnd>> {};

// The contents end with the `}`.
template <class... Contents>
struct braces : token<one<'{'>, inside<Bracket::block, Space, star<LineEnd>, Contents...>> {};

template <class Line, Text Expected>
struct block : node<Form::block, braces<statements<Line, one<'}'>, Expected>>> {};

struct Let : node<Form::let, word<"let">, Definition> {};
struct Assert : node<Form::assertion, word<"assert">, Value, opt<Comma, need<Expression, "a message">>> {};

template <class Block>
struct loop : node<Form::loop, word<"for">, NeededClause, star<Comma, NeededClause>, need<Block, "`,` or `{`">> {};

template <class Block>
struct branch : seq<word<"if">, Value, need<Block, "`{`">> {};

template <class Block>
struct branches : node<Form::branches,
    branch<Block>,
    star<word<"else">, GoesOn, branch<Block>>,
    opt<word<"else">, GoesOn, need<Block, "`{` or `if`">>> {};

// ---- Items and rows -----------------------------------------------------------------------------

struct Item : node<Form::item, Name, opt<brackets<'[', seq<Value, more<Expression>>, ']', "`,` or `]`">>> {};
struct NeededItem : need<Item, "an item"> {};

struct Times : node<Form::times, word<"times">, need<Expression, "a number or a range">, opt<OpenEnd>> {};
struct Items : node<Form::items, word<"items">, NeededItem, opt<Times>, star<Comma, NeededItem, opt<Times>>> {};

struct Optional : node<Form::optional, word<"optional">, NeededItem, star<Comma, NeededItem>,
    not_at<refuse<word<"times">, "an optional item takes no `times`",
                  "declare it with `items`, where `times 0..2` means at most twice">>> {};

struct Label : need<node<Form::label, Name, opt<brackets<'(', any_number_of<Expression>, ')', "`,` or `)`">>>,
    "a row's label"> {};

struct Patterns : brackets<'(', any_number_of<Pattern>, ')', "a name, `,` or `)`"> {};
struct LabelPattern : need<node<Form::label, Name, opt<Patterns>>, "a row's label"> {};

template <class Entry, class Block>
struct entries : need<sor<node<Form::block, Colon, Entry, star<Comma, Entry>>, Block>, "`:` or `{`"> {};

struct Use : node<Form::use, Item, opt<Equals, need<Expression, "a colour">>> {};

struct RowBlock;
struct RowLine : sor<
    Let, loop<RowBlock>, branches<RowBlock>,
    seq<not_at<literal<"assert[">>, at<word<"assert">, ValueFollows>, Assert>,
    Use> {};
struct RowBlock : block<separated<RowLine>, "an item or `}`"> {};
struct RowEntries : entries<need<Use, "an item">, RowBlock> {};

struct Row : node<Form::row, word<"row">, Label, opt<node<Form::cost, word<"cost">, Value>>, RowEntries> {};
struct Extend : node<Form::extend, word<"extend">, LabelPattern, RowEntries> {};
struct Given : node<Form::given, word<"given">, Label> {};
struct Forbid : node<Form::forbid, word<"forbid">, Label> {};
struct Require : node<Form::require, word<"require">, Value, opt<Comma, need<Expression, "the rule in words">>> {};

struct Said : seq<need<Colon, "`:`">, need<Expression, "the words">> {};
struct Say : sor<
    node<Form::say_item, word<"say">,
         node<Form::label, Name, brackets<'[', any_number_of<Pattern>, ']', "a name, `,` or `]`">>, Said>,
    node<Form::say_row, word<"say">, need<node<Form::label, Name, opt<Patterns>>, "a row's label or an item">,
         Said, opt<Comma, need<Expression, "the words for a row that is ruled out">>>> {};

// ---- Pictures -----------------------------------------------------------------------------------

struct At : seq<word<"at">, GoesOn, need<Expression, "a position">> {};

struct Between : seq<word<"between">, Value, need<Comma, "`,` and a second cell">, Value> {};
struct Style : opt<node<Form::style, word<"as">, need<Expression, "a style in quotes">>> {};

struct Decoration : sor<
    node<Form::outline, word<"outline">, Value, opt<node<Form::dashed, word<"dashed">>>, Style>,
    node<Form::shade, word<"shade">, Value, Style>,
    node<Form::stroke, word<"stroke">, Value, Style>,
    node<Form::note, word<"note">, Value, need<sor<At, Between>, "`at` or `between`">, Style>> {};

struct ShowEntry : sor<
    seq<at<word<"outline", "shade", "stroke", "note">, ValueFollows>, Decoration>,
    node<Form::paint_or_print, Expression, opt<At>>> {};

struct ShowBlock;
struct ShowLine : sor<
    Let, loop<ShowBlock>,
    seq<not_at<word<"if">, Expression, word<"then">>, branches<ShowBlock>>,
    seq<at<word<"assert">, ValueFollows>, Assert>,
    ShowEntry> {};
struct ShowBlock : block<separated<ShowLine>, "something to show, or `}`"> {};

struct Show : node<Form::show, word<"show">, LabelPattern, entries<need<ShowEntry, "something to show">, ShowBlock>> {};

struct Lattice : node<Form::lattice, word<"lattice">,
    need<node<Form::name, word<"square", "hex", "triangle", "cube">>, "`square`, `hex`, `triangle` or `cube`">> {};

struct Board : node<Form::board, word<"board">, Value, Style> {};
struct Mark : node<Form::mark, word<"mark">, Value, need<At, "`at`">> {};

// ---- Expectations -------------------------------------------------------------------------------

struct Setting : node<Form::setting, Name, need<Equals, "`=`">, Value> {};
struct Puzzle : node<Form::puzzle, word<"puzzle">, not_at<Equals>, Value> {};

template <class Entry>
struct with : opt<word<"with">, Entry, star<Comma, Entry>> {};

struct ClaimEnds : sor<AtEnd, at<word<"with">, Name>> {};

struct Claim : sor<
    node<Form::picture, word<"picture">, ValueFollows, Value>,
    node<Form::cost, word<"cost">, ValueFollows, Value>,
    node<Form::some, word<"some">, ClaimEnds>,
    node<Form::rows, word<"rows">, sor<ClaimEnds, seq<at<Name>, Label, star<Comma, Label>>>>,
    node<Form::count, Expression,
         opt<node<Form::distinct, word<"distinct">>,
             opt<sor<node<Form::rotate, word<"rotate">>, node<Form::all, word<"all">>>>>>> {};

struct Expect : node<Form::expect, word<"expect">,
    need<Claim, "a count, `some`, `cost`, `rows` or `picture`">,
    with<need<sor<Puzzle, Setting>, "a parameter's name, or `puzzle`">>> {};

// ---- Puzzles that are parameters ----------------------------------------------------------------

struct PuzzlePart : seq<need<Name, "a parameter's name">,
    opt<word<"per">, need<sor<node<Form::per_row, word<"row">>, node<Form::per_column, word<"column">>>,
                          "`row` or `column`">>> {};

struct PuzzleParts : node<Form::puzzle_parts, word<"puzzle">,
    sor<at<word<"with">>, seq<PuzzlePart, star<Comma, PuzzlePart>>>,
    with<need<Setting, "`spellings` or `address`">>> {};

struct Clue : node<Form::clue, word<"clue">,
    node<Form::indexed, need<Name, "a parameter's name">, need<Index, "`[` and the clue's place">>,
    need<Equals, "`=`">, Value> {};

struct Prefer : node<Form::prefer, word<"prefer">, Value> {};

struct Changed : need<Pattern, "a parameter's name"> {};
struct Draw : node<Form::draw, word<"draw">, Changed, need<Equals, "`=`">, Value> {};
struct Change : node<Form::change, word<"change">, Changed,
    opt<word<"at">, need<Pattern, "a name for the cell">>, need<Equals, "`=`">, Value> {};

// ---- Files --------------------------------------------------------------------------------------

struct Block;
struct Statement : sor<
    Expect, Row, Items, Optional, Let, loop<Block>, branches<Block>, Assert, Extend, Given, Forbid,
    Require, Show, Lattice, Board, Mark, Decoration, Clue, Prefer, Draw, Change, Say,
    refuse<word<"param", "fn", "import", "puzzle">, "this stands only at the top level, outside any block">> {};
struct Block : block<ended<Statement>, "a statement or `}`"> {};

struct Param : node<Form::param, word<"param">, Definition, opt<word<"draw">, Value>> {};

struct Function : node<Form::function, word<"fn">,
    need<node<Form::label, Name, need<Patterns, "`(` and the function's parameters">>, "a name">,
    need<sor<seq<Equals, Value>,
             braces<star<ended<Let>>, need<Expression, "`let`, or the function's result">, star<LineEnd>,
                    need<one<'}'>, "`}` after the function's result">>>,
         "`=` or `{`">> {};

struct Import : node<Form::import, word<"import">,
    need<sor<RawString, String>, "a file's name in quotes">,
    with<need<Setting, "a parameter's name">>> {};

struct File : seq<Blanks, star<LineEnd>,
    statements<ended<sor<Param, Function, Import, PuzzleParts, Statement>>, eof, "a statement">> {};

struct LoneExpression : seq<Space, Value, need<eof, "the end of the value">> {};

// clang-format on

}  // namespace cover::parsing
