#include "tensorboard/canvas.h"

#include <png.h>
#include <zlib.h>

#include <algorithm>
#include <cassert>
#include <cmath>
#include <map>

#include "absl/cleanup/cleanup.h"
#include "base/text.h"
#include "tensorboard/embedded.h"

// stb_truetype trusts its font, and gets none but our own.
#define STB_TRUETYPE_IMPLEMENTATION
#include <stb/stb_truetype.h>

namespace tbforge::tensorboard {
namespace {

// The palette opens with this many steps from white to the colour of text. With the nine colours of
// a chart, a pixel then takes half a byte, and so half the time to pack.
constexpr int kGreys = 7;
constexpr size_t kColoursInHalfByte = 16;
constexpr size_t kMaxTextCharacters = 160;

const stbtt_fontinfo& Font() {
  static const stbtt_fontinfo font = [] {
    stbtt_fontinfo loaded = {};
    stbtt_InitFont(&loaded, reinterpret_cast<const uint8_t*>(EmbeddedFont().data()), 0);
    return loaded;
  }();
  return font;
}

}  // namespace

Canvas::Canvas(int width, int height, int text_size)
    : width_(width),
      height_(height),
      text_size_(text_size),
      pixels_(static_cast<size_t>(width) * height) {
  for (int i = 0; i < kGreys; ++i) {
    const auto level = static_cast<uint8_t>(255 - 37 * i);
    palette_.push_back({level, level, level});
  }
}

Canvas::Colour Canvas::AddColour(Rgb colour) {
  assert(palette_.size() < 256);
  palette_.push_back(colour);
  return static_cast<Colour>(palette_.size() - 1);
}

void Canvas::Fill(int left, int top, int right, int bottom, Colour colour) {
  left = std::max(left, 0);
  right = std::min(right, width_);
  for (int y = std::max(top, 0); left < right && y < std::min(bottom, height_); ++y) {
    std::fill_n(&pixels_[y * width_ + left], right - left, colour);
  }
}

const Canvas::Glyph& Canvas::GlyphFor(int code) const {
  thread_local std::map<std::pair<int, int>, Glyph> glyphs;  // By size and code point.
  const auto [entry, is_new] = glyphs.try_emplace({text_size_, code});
  Glyph& glyph = entry->second;
  if (!is_new) return glyph;
  const float scale = stbtt_ScaleForMappingEmToPixels(&Font(), static_cast<float>(text_size_));
  int advance = 0;
  stbtt_GetCodepointHMetrics(&Font(), code, &advance, nullptr);
  glyph.advance = static_cast<float>(advance) * scale;
  int height = 0;
  uint8_t* bitmap = stbtt_GetCodepointBitmap(&Font(), scale, scale, code, &glyph.width, &height,
                                             &glyph.left, &glyph.top);
  if (bitmap != nullptr) glyph.coverage.assign(bitmap, bitmap + glyph.width * height);
  stbtt_FreeBitmap(bitmap, nullptr);
  return glyph;
}

void Canvas::Stamp(const Glyph& glyph, int x, int baseline) {
  const int left = x + glyph.left;
  int row = baseline + glyph.top;
  for (int first = 0; first < std::ssize(glyph.coverage); first += glyph.width, ++row) {
    if (row < 0 || row >= height_) continue;
    for (int i = std::max(-left, 0); i < std::min(glyph.width, width_ - left); ++i) {
      Colour& pixel = pixels_[row * width_ + left + i];
      pixel = std::max(pixel, static_cast<Colour>(glyph.coverage[first + i] * kGreys / 256));
    }
  }
}

int Canvas::TextWidth(absl::string_view text) {
  float width = 0;
  for (const char32_t code : CodePoints(Shorten(Printable(text), kMaxTextCharacters))) {
    width += GlyphFor(static_cast<int>(code)).advance;
  }
  return static_cast<int>(std::ceil(width));
}

void Canvas::Text(int x, int y, absl::string_view text, Align align, int max_width) {
  const std::string whole = Shorten(Printable(text), kMaxTextCharacters);
  std::string shown = whole;
  int width = TextWidth(shown);
  for (size_t count = CountCharacters(whole); width > max_width && count > 0;) {
    const size_t in_proportion = count * std::max(max_width, 0) / width;
    count = std::min(count - 1, in_proportion + 1);
    shown = Shorten(whole, count);
    width = TextWidth(shown);
  }
  const int shift = align == Align::kLeft ? 0 : align == Align::kCentre ? width / 2 : width;
  auto pen = static_cast<float>(x - shift);
  for (const char32_t code : CodePoints(shown)) {
    const Glyph& glyph = GlyphFor(static_cast<int>(code));
    Stamp(glyph, static_cast<int>(std::lround(pen)), y + text_size_ * 3 / 8);
    pen += glyph.advance;
  }
}

Picture Canvas::Encode() const {
  std::vector<png_color> palette;
  palette.reserve(palette_.size());
  for (const auto& [red, green, blue] : palette_) palette.push_back({red, green, blue});

  Picture picture = {width_, height_};
  const auto fail = [](png_structp /*png*/, const char* /*message*/) { throw std::bad_alloc(); };
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, fail, nullptr);
  png_infop info = png_create_info_struct(png);
  const absl::Cleanup release = [&] { png_destroy_write_struct(&png, &info); };
  const auto append = [](png_structp to, png_bytep bytes, size_t size) {
    static_cast<std::string*>(png_get_io_ptr(to))->append(reinterpret_cast<char*>(bytes), size);
  };
  png_set_write_fn(png, &picture.png, append, [](png_structp /*png*/) {});
  const bool takes_half_bytes = palette.size() <= kColoursInHalfByte && width_ % 2 == 0;
  png_set_IHDR(png, info, width_, height_, takes_half_bytes ? 4 : 8, PNG_COLOR_TYPE_PALETTE,
               PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  png_set_PLTE(png, info, palette.data(), static_cast<int>(palette.size()));
  // Most rows repeat the one above, and so become runs of zeros. Searching for more takes longer.
  png_set_filter(png, PNG_FILTER_TYPE_DEFAULT, PNG_FILTER_UP);
  png_set_compression_strategy(png, Z_RLE);
  png_set_compression_mem_level(png, 5);
  png_set_check_for_invalid_index(png, 0);
  png_write_info(png, info);
  std::vector<uint8_t> halves(takes_half_bytes ? width_ / 2 : 0);
  for (size_t first = 0; first < pixels_.size(); first += width_) {
    const Colour* row = &pixels_[first];
    // libpng can do this too, but takes longer for it than for all the rest.
    for (uint8_t& pair : halves) {
      pair = static_cast<uint8_t>(row[0] << 4 | row[1]);
      row += 2;
    }
    png_write_row(png, takes_half_bytes ? halves.data() : row);
  }
  png_write_end(png, nullptr);
  return picture;
}

std::vector<double> RoundTicks(double low, double high, int count, double least_step) {
  const double rough = std::max((high - low) / count, least_step);
  if (!std::isnormal(rough) || rough < 0) return {low};
  const double power = std::pow(10, std::floor(std::log10(rough)));
  const double digit = rough / power;
  const double step = power * (digit <= 1 ? 1 : digit <= 2 ? 2 : digit <= 5 ? 5 : 10);
  std::vector<double> ticks;
  for (int i = 0; i <= count; ++i) {
    const double tick = (std::ceil(low / step) + i) * step;
    if (tick <= high) ticks.push_back(tick);
  }
  return ticks;
}

}  // namespace tbforge::tensorboard
