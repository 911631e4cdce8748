#include "grammar/parser.hpp"

#include <iterator>
#include <utility>

#include "grammar/recovery.hpp"
#include "grammar/rules.hpp"
#include "grammar/tree_builder.hpp"

namespace cover {
namespace parsing {

void Reader::read_statements(bool (*read_end)(Reader&), bool (*read_statement)(Reader&)) {
  const std::optional<std::uint32_t> owner = statement_;
  const std::uint32_t first = offset();
  const Opening opening = surroundings.opening;
  const std::size_t own_depth = depth;
  while (!read_end(*this)) {
    const std::uint32_t begin = offset();
    const std::size_t kept_nodes = nodes.size();
    statement_ = begin;
    try {
      read_statement(*this);
    } catch (Diagnostic& mistake) {
      const Source& text = *surroundings.source;
      auto next = place_to_resume(text, {begin, mistake.span.begin, first, owner});
      if (mistakes.size() + 1 == most_mistakes) {
        if (owner) throw;
        next = static_cast<std::uint32_t>(text.text().size());
      }
      if (!next) throw;
      mistakes.push_back(std::move(mistake));
      iterator() = text.text().data() + *next;
      nodes.resize(kept_nodes);
      surroundings = {.source = &text, .token_end = *next, .opening = opening};
      line_ends = LineEnds::separate;
      depth = own_depth;
    }
  }
  statement_ = owner;
}

Reading read_file(const Source& source) {
  Reader in(source, LineEnds::separate);
  in.read<node<Form::block, File>>();
  return {std::move(in.nodes), std::move(in.comments), std::move(in.mistakes)};
}

}  // namespace parsing

Parse parse(std::shared_ptr<const Source> source) {
  parsing::Reading reading = parsing::read_file(*source);
  syntax::Block statements =
      parsing::TreeBuilder(*source, reading.mistakes).block(reading.nodes.back());
  return {{std::move(source), std::move(statements), std::move(reading.comments)},
          std::move(reading.mistakes)};
}

syntax::File parse_file(std::shared_ptr<const Source> source) {
  Parse result = parse(std::move(source));
  if (result.mistakes.empty()) return std::move(result.file);
  Diagnostic first = std::move(result.mistakes.front());
  first.further.assign(std::make_move_iterator(result.mistakes.begin() + 1),
                       std::make_move_iterator(result.mistakes.end()));
  throw std::move(first);
}

syntax::Expr parse_expression(const Source& source) {
  parsing::Reader in(source, parsing::LineEnds::are_space);
  in.read<parsing::LoneExpression>();
  return parsing::TreeBuilder(source, in.mistakes).expression(in.nodes.back());
}

}  // namespace cover
