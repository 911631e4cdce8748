#include "compiler/hosts/cli/batch.hpp"

#include <algorithm>
#include <chrono>
#include <exception>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "compiler/api/puzzle_remarks.hpp"
#include "compiler/puzzle_text.hpp"
#include "runtime/base/ordered_work.hpp"
#include "runtime/base/wording.hpp"
#include "runtime/puzzle/files/puzzle_reader.hpp"

namespace cover {
namespace {

// A chunk should take long enough to hide the cost of handing it over, and no longer: hard puzzles
// go one at a time, so that all threads get some. Its size has no effect on the output.
constexpr double chunk_seconds = 0.002;
constexpr std::size_t most_chunk_puzzles = 1024;
constexpr std::size_t most_chunk_cells = 1 << 17;

// Puzzles that follow one another in the file: pictures of the variant's own model, or records.
struct Chunk {
  std::vector<std::size_t> lines;
  Clues cells;
  std::vector<PuzzleRecord> records;
};

struct AnsweredChunk {
  struct Sequel {
    std::size_t text_before = 0;
    std::uint64_t puzzles_before = 0;
    std::size_t line = 0;
    std::function<Status(const std::string&)> run;
    std::shared_ptr<const PreparedModel> model;  // which `run` may use
  };

  std::string text;
  std::vector<Sequel> sequels;
  BatchOutcome outcome;
  std::exception_ptr failure;  // that cut the chunk short
  double seconds = 0;
};

void add_status(Status status, BatchOutcome& outcome) {
  outcome.status = std::max(outcome.status, status);
  outcome.failed += status == Status::failed ? 1 : 0;
  outcome.several += status == Status::several ? 1 : 0;
}

class Batch {
 public:
  Batch(Session& session, const Variant& variant, const ResponderMaker& make,
        std::optional<std::string> file)
      : session_(session),
        file_(std::move(file)),
        variant_(variant),
        make_(make),
        workers_(file_ ? session.context.options().threads : 1),
        work_(workers_.size(), session.stop) {}

  BatchOutcome run() {
    SearchOptions options = session_.context.options();
    options.stop = &work_.stop();
    options.threads = 1;
    models_.emplace(variant_, options);
    try {
      if (file_) {
        read(*file_);
      } else {
        name_ = variant_.file.name;
        models_->own();
        add_picture({}, 0);
        answer_all();
      }
    } catch (const Stopped& stopped) {
      if (session_.is_partial()) return outcome_;
      if (outcome_.puzzles == 0) throw;
      const std::string found = counted(outcome_.puzzles, "puzzle") + " answered";
      add_status(session_.report_stop(stopped.reason, found), outcome_);
    }
    return outcome_;
  }

 private:
  // The responder refers to the model, and so stands after it.
  struct Worker {
    std::shared_ptr<const PreparedModel> model;
    Responder respond;
  };

  void read(const std::string& path) {
    Input input(path, session_.stop);
    session_.protect(input);
    name_ = input.name();
    PuzzleReader reader(
        [this] {
          sheet_ = sheet_of(*models_->own()->model);
          return PuzzleFormat{&models_->own()->notation, &sheet_};
        },
        {[this](CluesView cells, std::size_t line) { add_picture(cells, line); },
         [this](PuzzleRecord record, std::size_t line) { add_record(std::move(record), line); }});
    try {
      for (auto bytes = input.read(); !bytes.empty(); bytes = input.read()) {
        reader.feed(bytes);
        if (!input.ready()) submit();
        while (work_.undelivered() > 0 && !input.ready()) work_.deliver_next();
      }
      reader.finish();
      if (reader.puzzle_count() == 0) throw InputError({"there is no puzzle in this file"});
    } catch (const InputError& error) {
      answer_all();
      throw diagnostic_of(error.remark, name_);
    }
    answer_all();
  }

  // Once, as a file's puzzles are mostly alike.
  void warn_of_erased_mark(const Notation& notation, CluesView cells, std::size_t line) {
    if (has_warned_) return;
    const std::optional<Diagnostic> warning = warning_of_erased_mark(notation, cells, name_, line);
    if (warning) session_.report(*warning);
    has_warned_ = warning.has_value();
  }

  void add_picture(CluesView cells, std::size_t line) {
    warn_of_erased_mark(models_->own()->notation, cells, line);
    if (!chunk_.records.empty()) submit();
    chunk_.cells.insert(chunk_.cells.end(), cells.begin(), cells.end());
    chunk_.lines.push_back(line);
    if (chunk_.lines.size() >= chunk_size_ || chunk_.cells.size() >= most_chunk_cells) submit();
  }

  void add_record(PuzzleRecord record, std::size_t line) {
    if (chunk_.records.empty()) submit();
    chunk_.records.push_back(std::move(record));
    chunk_.lines.push_back(line);
    if (chunk_.lines.size() >= std::min<std::size_t>(chunk_size_, 64)) submit();
  }

  void submit() {
    if (chunk_.lines.empty()) return;
    const std::size_t cells = chunk_.cells.size();
    work_.submit([this, chunk = std::exchange(chunk_, {})](unsigned worker) {
      return OrderedWork::Delivery(
          [this, answered = answer(chunk, workers_[worker])] { print(answered); });
    });
    chunk_.cells.reserve(cells);
    while (work_.should_deliver()) work_.deliver_next();
  }

  void answer_all() {
    submit();
    work_.deliver_all();
  }

  AnsweredChunk answer(const Chunk& chunk, Worker& worker) {
    const auto start = std::chrono::steady_clock::now();
    const std::size_t cells = chunk.cells.size() / chunk.lines.size();
    AnsweredChunk answered;
    answered.text.reserve(chunk.cells.size() + chunk.lines.size());
    std::size_t complete_text = 0;
    try {
      for (std::size_t i = 0; i < chunk.lines.size(); ++i) {
        work_.stop().throw_if_requested();
        Reply reply{answered.text};
        if (chunk.records.empty()) {
          turn_to(models_->own(), worker);
          worker.respond(CluesView(chunk.cells).subspan(i * cells, cells), reply);
        } else {
          const Clues clues = open_record(chunk.records[i], chunk.lines[i], worker);
          worker.respond(clues, reply);
        }
        if (reply.later) {
          answered.sequels.push_back(
              {answered.text.size(), i, chunk.lines[i], std::move(reply.later), worker.model});
        }
        add_status(reply.status, answered.outcome);
        answered.outcome.nodes += reply.search.nodes;
        answered.outcome.engines |= 1U << static_cast<unsigned>(reply.search.engine);
        ++answered.outcome.puzzles;
        complete_text = answered.text.size();
      }
    } catch (...) {
      answered.text.resize(complete_text);
      answered.failure = std::current_exception();
    }
    answered.seconds =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    return answered;
  }

  void turn_to(const std::shared_ptr<const PreparedModel>& model, Worker& worker) const {
    if (worker.model == model) return;
    worker.respond = make_(*model);
    worker.model = model;
  }

  Clues open_record(const PuzzleRecord& record, std::size_t line, Worker& worker) {
    try {
      turn_to(models_->with(record.parameters), worker);
      return record.puzzle ? worker.model->notation.read_picture(*record.puzzle) : Clues();
    } catch (...) {
      rethrow_at_record(record, name_, line);
    }
  }

  void print(const AnsweredChunk& answered) {
    const std::string_view text = answered.text;
    const std::uint64_t earlier = outcome_.puzzles;
    std::size_t written = 0;
    for (const AnsweredChunk::Sequel& sequel : answered.sequels) {
      session_.out.write(text.substr(written, sequel.text_before - written));
      written = sequel.text_before;
      outcome_.puzzles = earlier + sequel.puzzles_before;
      session_.stop.throw_if_requested();
      add_status(sequel.run(sequel.line > 0 ? fmt::format("{}:{}", name_, sequel.line) : name_),
                 outcome_);
      if (session_.is_partial()) throw Stopped(session_.stop.reason());
    }
    session_.out.write(text.substr(written));
    session_.out.flush();

    const BatchOutcome& part = answered.outcome;
    outcome_ = {std::max(outcome_.status, part.status),
                earlier + part.puzzles,
                outcome_.failed + part.failed,
                outcome_.several + part.several,
                outcome_.nodes + part.nodes,
                outcome_.engines | part.engines};
    if (answered.failure) std::rethrow_exception(answered.failure);
    session_.progress(-1, counted(outcome_.puzzles, "puzzle"));

    const double fitting = chunk_seconds * double(part.puzzles) / std::max(answered.seconds, 1e-9);
    chunk_size_ = std::clamp<std::size_t>(std::size_t(fitting), 1,
                                          std::min(2 * chunk_size_, most_chunk_puzzles));
  }

  Session& session_;
  std::optional<std::string> file_;
  const Variant& variant_;
  const ResponderMaker& make_;
  std::string name_;
  std::optional<ModelCache> models_;
  std::vector<Worker> workers_;
  PuzzleSheet sheet_;
  bool has_warned_ = false;
  Chunk chunk_;
  std::size_t chunk_size_ = 1;
  BatchOutcome outcome_;
  OrderedWork work_;  // last, so that its threads end first
};

}  // namespace

void Reply::leave_to(QuestionVisitor visit, const PreparedModel& prepared, CluesView clues) {
  later = [visit = std::move(visit), &prepared,
           kept = Clues(clues.begin(), clues.end())](const std::string&) {
    return visit(Question(*prepared.model, prepared.tables.clues, kept));
  };
}

BatchOutcome run_batch(Session& session, const Variant& variant, const ResponderMaker& make) {
  return Batch(session, variant, make, session.arguments.puzzle).run();
}

Status for_each_question(Session& session, const Variant& variant, const QuestionVisitor& visit) {
  if (!session.arguments.puzzle) return visit(Question(*variant.compile()));
  bool is_first = true;
  const QuestionVisitor visit_in_turn = [&](const Question& question) {
    if (!std::exchange(is_first, false) && !session.arguments.checkpoint.empty()) {
      refuse("a checkpoint holds one search, and there are several puzzles",
             "give each puzzle a run and a checkpoint of its own");
    }
    return visit(question);
  };
  return for_each_question(session, variant, *session.arguments.puzzle, visit_in_turn);
}

Status for_each_question(Session& session, const Variant& variant, const std::string& file,
                         const QuestionVisitor& visit) {
  const auto make = [&](const PreparedModel& prepared) -> Responder {
    return [&](CluesView clues, Reply& reply) { reply.leave_to(visit, prepared, clues); };
  };
  return Batch(session, variant, make, file).run().status;
}

}  // namespace cover
