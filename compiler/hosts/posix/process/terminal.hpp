// Standard error, where messages share the screen with a progress line that must give way to them.
#pragma once

#include <initializer_list>
#include <string_view>

namespace cover {

// Whether a descriptor leads to a terminal that understands escape codes.
bool is_smart_terminal(int descriptor);
bool messages_go_to_terminal();
// By NO_COLOR.
bool colour_is_declined();

// Any thread may call these three.
void write_message(std::string_view text);
void draw_progress_line(std::string_view text);
void wipe_progress_line();

// For a signal handler: makes the time so far the progress line, unless something else has been
// written since the last call.
void draw_sign_of_life(unsigned seconds);

// For a signal handler that is about to end the process.
void write_last_words(std::initializer_list<std::string_view> pieces);

}  // namespace cover
