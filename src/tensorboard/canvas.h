#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/string_view.h"
#include "tensorboard/pictures.h"

namespace tbforge::tensorboard {

using Rgb = std::array<uint8_t, 3>;

// A white picture of at most 256 colours, which compresses several times faster than a full-colour
// one. Whatever falls outside it is clipped.
class Canvas {
 public:
  using Colour = uint8_t;
  static constexpr Colour kWhite = 0;
  static constexpr Colour kGrid = 1;
  static constexpr Colour kAxis = 3;

  enum class Align : uint8_t { kLeft, kCentre, kRight };

  Canvas(int width, int height, int text_size);

  Colour AddColour(Rgb colour);

  // From the top left corner up to, but not including, the bottom right one.
  void Fill(int left, int top, int right, int bottom, Colour colour);

  // Dark text for a white ground, centred on `y`. It is shortened to `max_width`.
  void Text(int x, int y, absl::string_view text, Align align = Align::kLeft,
            int max_width = INT32_MAX);
  int TextWidth(absl::string_view text);
  void set_text_size(int pixels) { text_size_ = pixels; }

  Picture Encode() const;

 private:
  struct Glyph {
    int left = 0;
    int top = 0;
    int width = 0;
    float advance = 0;
    std::vector<uint8_t> coverage;
  };

  const Glyph& GlyphFor(int code) const;
  void Stamp(const Glyph& glyph, int x, int baseline);

  int width_;
  int height_;
  int text_size_;
  std::vector<Colour> pixels_;
  std::vector<Rgb> palette_;
};

// About `count` multiples of a round number from `low` to `high`. None is finer than `least_step`.
std::vector<double> RoundTicks(double low, double high, int count, double least_step = 0);

}  // namespace tbforge::tensorboard
