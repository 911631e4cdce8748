// The format's names allow few characters, so rows and items go by number. Their own names stand
// only in comments, where nothing in them can be read as part of the program.
#include "runtime/formats/lp_writer.hpp"

#include <algorithm>
#include <cstdlib>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/format.h>

#include "cover/options.hpp"
#include "runtime/base/printable.hpp"
#include "runtime/relaxation/program.hpp"

namespace cover {
namespace {

class LpWriter {
 public:
  LpWriter(const Problem& problem, const TextSink& write, const Stop& stop)
      : problem_(problem),
        program_(program_of(problem.matrix, problem.constraints.get(), problem.givens)),
        write_(write),
        stop_(stop) {}

  void run() {
    std::vector<Coefficient> costs;
    for (Variable row = 0; row < program_.rows.size(); ++row) {
      write_comment(fmt::format("{} is {}", name_of(row), problem_.row_label(program_.rows[row])));
      costs.push_back({row, program_.costs[row]});
    }
    write_("Minimize\n");
    write_sum("cost", costs, "");
    write_("Subject To\n");
    for (std::size_t number = 0; number < program_.inequalities.size(); ++number) {
      write_inequality(number);
    }
    for (const Graph& graph : program_.connected) write_flow(graph);
    write_("Binary\n");
    for (const std::string& name : sources_) append(name);
    // A sum with no terms names a variable all the same.
    for (Variable variable = 0; variable < std::max<std::size_t>(program_.variable_count(), 1);
         ++variable) {
      append(name_of(variable));
    }
    end_line();
    write_("End\n");
  }

 private:
  // Some readers take at most 255 bytes as one line.
  static constexpr std::size_t line_length = 100;

  std::string name_of(Variable variable) const {
    const std::size_t rows = program_.rows.size();
    return variable < rows ? fmt::format("r{}", variable + 1)
                           : fmt::format("h{}", variable - rows + 1);
  }

  void write_comment(std::string_view text) {
    const std::string safe = printable(text);
    for (std::size_t start = 0; start < safe.size();) {
      std::size_t end = std::min(start + line_length, safe.size());
      while ((safe[end] & 0xc0) == 0x80) ++end;  // not within a character
      write_(fmt::format("\\ {}{}\n", start > 0 ? "  " : "", safe.substr(start, end - start)));
      start = end;
    }
  }

  // Not every reader takes two sides at once.
  void write_inequality(std::size_t number) {
    stop_.throw_if_requested();
    const Inequality& inequality = program_.inequalities[number];
    const auto& [sum, least, most] = inequality;
    std::string name = fmt::format("c{}", number + 1 - program_.items.size());
    if (number < program_.items.size()) {
      name = fmt::format("i{}", index(program_.items[number]) + 1);
      write_comment(fmt::format("{} is {}", name, problem_.item_name(program_.items[number])));
    }
    if (least == most) {
      write_sum(name, sum, fmt::format("= {}", least));
      return;
    }
    if (least > inequality.lowest_sum())
      write_sum(name + "_least", sum, fmt::format(">= {}", least));
    if (most < inequality.highest_sum()) write_sum(name + "_most", sum, fmt::format("<= {}", most));
  }

  // Each vertex that is present draws a unit of a flow, which runs only along edges that are
  // present, and comes from one source.
  void write_flow(const Graph& graph) {
    const auto size = std::ssize(graph.vertices);
    std::vector<std::vector<std::string>> inflows(graph.vertices.size());
    for (const auto& [from, to, literal] : graph.edges) {
      const std::string forth = fmt::format("f{}", ++flows_);
      const std::string back = fmt::format("f{}", ++flows_);
      inflows[to].insert(inflows[to].end(), {"+ " + forth, "- " + back});
      inflows[from].insert(inflows[from].end(), {"- " + forth, "+ " + back});
      for (const Literal needed : {literal, graph.vertices[from], graph.vertices[to]}) {
        write_against({"+ " + forth, "+ " + back}, "<=", size, needed);
      }
    }
    const std::size_t first_source = sources_.size();
    for (std::size_t vertex = 0; vertex < graph.vertices.size(); ++vertex) {
      const std::string& source = sources_.emplace_back(fmt::format("s{}", sources_.size() + 1));
      inflows[vertex].push_back(fmt::format("+ {} {}", size, source));
      write_against(inflows[vertex], ">=", 1, graph.vertices[vertex]);
    }
    if (size == 0) return;
    append(fmt::format("g{}:", ++flow_inequalities_));
    for (const std::string& source : std::span(sources_).subspan(first_source))
      append("+ " + source);
    append("<= 1");
    end_line();
  }

  // Compares a sum with `amount` where the literal holds, and otherwise with 0.
  void write_against(const std::vector<std::string>& sum, std::string_view relation,
                     std::int64_t amount, Literal literal) {
    stop_.throw_if_requested();
    append(fmt::format("g{}:", ++flow_inequalities_));
    for (const std::string& term : sum) append(term);
    append(fmt::format("{} {} {} {} {}", literal.is_negated() ? '+' : '-', amount,
                       name_of(literal.variable()), relation, literal.is_negated() ? amount : 0));
    end_line();
  }

  void write_sum(const std::string& name, std::span<const Coefficient> sum, std::string_view side) {
    append(name + ":");
    if (sum.empty()) append("0 " + name_of(0));
    for (const Coefficient& one : sum) {
      const char* sign = one.weight < 0 ? "- " : &one == sum.data() ? "" : "+ ";
      const std::int64_t size = std::abs(one.weight);
      append(fmt::format("{}{}{}", sign, size == 1 ? "" : fmt::format("{} ", size),
                         name_of(one.variable)));
    }
    if (!side.empty()) append(side);
    end_line();
  }

  void append(std::string_view words) {
    if (line_.size() + words.size() >= line_length) end_line();
    line_.append(" ").append(words);
  }

  void end_line() {
    write_(line_.append("\n"));
    line_.clear();
  }

  const Problem& problem_;
  IntegerProgram program_;
  const TextSink& write_;
  const Stop& stop_;
  std::string line_;
  std::vector<std::string> sources_;
  std::size_t flows_ = 0;
  std::size_t flow_inequalities_ = 0;
};

}  // namespace

void write_lp(const Problem& problem, const TextSink& write, const Stop& stop) {
  const Constraints* constraints = problem.constraints.get();
  if (constraints != nullptr && !constraints->groups.empty()) {
    throw Unsupported(
        "a `require` of this model bounds each of its groups, which `--format lp` cannot say");
  }
  LpWriter(problem, write, stop).run();
}

}  // namespace cover
