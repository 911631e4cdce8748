// Self-contained web pages of pictures: a gallery to look through, and a booklet to print.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/picture/picture.hpp"

namespace cover {

// A gallery streams: its start, then any number of figures, then its end.
std::string gallery_start(std::string_view title);
std::string gallery_figure(const Picture& picture, std::string_view caption);
std::string gallery_end(std::string_view summary);

// Numbered puzzles in chapters, with their answers at the back.
class Booklet {
 public:
  // It starts a page, unless it only goes on from a chapter with the same title and rules.
  // `subtitle` is small print, such as the seed.
  void add_chapter(std::string_view title, std::string_view rules, std::string_view subtitle = {});

  // Adds to the last chapter. It draws both at once, so their artwork may go afterwards. `answer`
  // is null if there is none.
  // `remark` stands under the answer, as in "one of 3 solutions"; it and `grade` may be empty.
  void add(const Picture& puzzle, const Picture* answer, std::string_view grade,
           std::string_view remark = {});

  std::string html() const;

 private:
  struct Chapter {
    std::string title;
    std::string rules;
    std::string subtitle;
    std::string puzzles;
    std::string answers;
    int widest = 0;
  };

  std::vector<Chapter> chapters_;
  std::size_t count_ = 0;
};

}  // namespace cover
