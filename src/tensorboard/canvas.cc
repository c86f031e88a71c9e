#include "tensorboard/canvas.h"

#include <png.h>

#include <algorithm>
#include <cassert>
#include <cmath>

#include "base/text.h"
#include "tensorboard/embedded.h"

// stb_truetype trusts its font, and gets none but our own.
#define STB_TRUETYPE_IMPLEMENTATION
#include <stb/stb_truetype.h>

namespace tbforge::tensorboard {
namespace {

// The palette opens with this many steps from white to the colour of text.
constexpr int kGreys = 16;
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
    const auto level = static_cast<uint8_t>(255 - 15 * i);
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

const Canvas::Glyph& Canvas::GlyphFor(int code) {
  const auto [entry, is_new] = glyphs_.try_emplace({text_size_, code});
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
  for (int i = 0; i < std::ssize(glyph.coverage); ++i) {
    const int column = x + glyph.left + i % glyph.width;
    const int row = baseline + glyph.top + i / glyph.width;
    if (column < 0 || column >= width_ || row < 0 || row >= height_) continue;
    Colour& pixel = pixels_[row * width_ + column];
    pixel = std::max(pixel, static_cast<Colour>(glyph.coverage[i] * kGreys / 256));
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
  png_image image = {};
  image.version = PNG_IMAGE_VERSION;
  image.width = width_;
  image.height = height_;
  image.format = PNG_FORMAT_RGB_COLORMAP;
  image.flags = PNG_IMAGE_FLAG_FAST;
  // With a full palette libpng need not check that each pixel is in it.
  std::vector<Rgb> palette = palette_;
  palette.resize(256);
  image.colormap_entries = palette.size();
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string png(size, '\0');
  const bool is_written = png_image_write_to_memory(&image, png.data(), &size, 0, pixels_.data(), 0,
                                                    palette.data()) != 0;
  return {width_, height_, png.substr(0, is_written ? size : 0)};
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
