#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "base/units.h"
#include "tensorboard/canvas.h"
#include "tensorboard/pictures.h"

namespace tbforge::tensorboard {
namespace {

constexpr int kMapWidth = 900;
constexpr int kMapMargin = 14;
constexpr int kMapTop = 54;
constexpr int kMapRight = kMapWidth - 30;
constexpr int kMaxLabelWidth = 340;
constexpr int kMaxPlotHeight = 850;
constexpr int kLabelHeight = 17;
constexpr int kShades = 96;
constexpr float kUnknown = -1;

// Pale for small and dark blue for large, which leaves the warm colours to non-finite values.
constexpr std::array<Rgb, 4> kRamp = {
    {{240, 248, 205}, {130, 205, 185}, {35, 130, 190}, {12, 30, 95}}};

Rgb Shade(int shade) {
  const double place = shade * (kRamp.size() - 1.0) / kShades;
  const auto below = static_cast<size_t>(place);
  Rgb colour;
  for (size_t i = 0; i < colour.size(); ++i) {
    colour[i] = static_cast<uint8_t>(
        std::lerp(kRamp[below][i], kRamp[below + 1][i], place - static_cast<double>(below)));
  }
  return colour;
}

// The cells that fit the plot, each with the worst of the values that it covers.
struct Cells {
  size_t rows;
  size_t columns;
  std::vector<float> values;
};

Cells Pool(const HeatMap& map, size_t max_rows, size_t max_columns) {
  const size_t steps = map.steps.size();
  Cells cells = {std::min(map.rows.size(), max_rows), std::min(steps, max_columns)};
  cells.values.assign(cells.rows * cells.columns, kUnknown);
  const auto worse = [](float a, float b) { return std::isnan(b) ? b : std::max(a, b); };
  // Rows are pooled first, since no step of that waits for the one before.
  std::vector<float> band(steps, kUnknown);
  const auto band_of = [&](size_t row) { return row * cells.rows / map.rows.size(); };
  for (size_t row = 0; row < map.rows.size(); ++row) {
    std::transform(band.begin(), band.end(), &map.values[row * steps], band.begin(), worse);
    if (band_of(row + 1) == band_of(row)) continue;
    for (size_t step = 0; step < steps; ++step) {
      float& cell = cells.values[band_of(row) * cells.columns + step * cells.columns / steps];
      cell = worse(cell, std::exchange(band[step], kUnknown));
    }
  }
  return cells;
}

// A logarithmic scale over whole powers of ten. The outermost 2% of values get the colours of its
// ends, or one explosion would make all healthy cells look alike.
class Scale {
 public:
  Scale(const Cells& cells, Canvas& canvas)
      : nan_(canvas.AddColour({215, 25, 28})),
        infinite_(canvas.AddColour({253, 160, 40})),
        zero_(canvas.AddColour({255, 255, 245})),
        unknown_(canvas.AddColour({205, 205, 205})) {
    for (int i = 0; i < kShades; ++i) shades_.push_back(canvas.AddColour(Shade(i)));
    std::vector<float> sizes = cells.values;
    std::erase_if(sizes, [](float value) { return !std::isfinite(value) || value <= 0; });
    if (sizes.empty()) return;
    const auto power_at = [&](size_t rank) {
      std::ranges::nth_element(sizes, sizes.begin() + static_cast<ptrdiff_t>(rank));
      return std::log10(sizes[rank]);
    };
    const size_t outliers = sizes.size() / 50;
    low_ = std::floor(power_at(outliers));
    high_ = std::max<double>(std::ceil(power_at(sizes.size() - 1 - outliers)), low_ + 1);
  }

  Canvas::Colour alarm() const { return nan_; }

  Canvas::Colour ColourOf(float value) const {
    if (std::isnan(value)) return nan_;
    if (value <= 0) return value == 0 ? zero_ : unknown_;
    if (std::isinf(value)) return infinite_;
    const double share = (std::log10(value) - low_) / (high_ - low_);
    return shades_[std::clamp(static_cast<int>(share * kShades), 0, kShades - 1)];
  }

  void PaintLegend(int y, Canvas& canvas) const {
    constexpr int kShadeWidth = 4;
    constexpr int kStart = 40;
    for (int i = 0; i < kShades; ++i) {
      const int x = kStart + i * kShadeWidth;
      canvas.Fill(x, y - 9, x + kShadeWidth, y + 9, shades_[i]);
    }
    for (const double power : {low_, (low_ + high_) / 2, high_}) {
      const int x =
          kStart + static_cast<int>((power - low_) / (high_ - low_) * (kShades * kShadeWidth - 1));
      canvas.Fill(x, y + 9, x + 1, y + 14, Canvas::kAxis);
      const char* beyond = power == low_ ? " or less" : power == high_ ? " or more" : "";
      canvas.Text(power == low_ ? kMapMargin : x, y + 26, HumanNumber(std::pow(10, power)) + beyond,
                  power == low_ ? Canvas::Align::kLeft : Canvas::Align::kCentre);
    }
    int x = kStart + kShades * kShadeWidth + 40;
    for (const auto& [label, colour] :
         {std::pair("NaN", nan_), std::pair("Inf", infinite_), std::pair("zero", zero_),
          std::pair("no value", unknown_)}) {
      canvas.Fill(x, y - 9, x + 18, y + 9, Canvas::kAxis);
      canvas.Fill(x + 1, y - 8, x + 17, y + 8, colour);
      canvas.Text(x + 24, y, label);
      x += canvas.TextWidth(label) + 48;
    }
  }

 private:
  Canvas::Colour nan_;
  Canvas::Colour infinite_;
  Canvas::Colour zero_;
  Canvas::Colour unknown_;
  std::vector<Canvas::Colour> shades_;
  double low_ = 0;
  double high_ = 1;
};

// Where the `index`th of `count` equal parts of a stretch of pixels begins.
int Edge(int begin, int end, size_t index, size_t count) {
  return begin + static_cast<int>(index * (end - begin) / count);
}

// Labels as many rows as there is room for, `key_row` among them, and returns where the plot can
// begin.
int PaintRowLabels(const HeatMap& map, size_t key_row, int bottom, Canvas& canvas) {
  const size_t rows = map.rows.size();
  const size_t room = (bottom - kMapTop) / kLabelHeight;
  const size_t stride = (rows + room - 1) / room;
  int widest = 0;
  for (size_t row = key_row % stride; row < rows; row += stride) {
    widest = std::max(widest, std::min(canvas.TextWidth(map.rows[row]), kMaxLabelWidth));
  }
  const int left = kMapMargin + widest + 10;
  for (size_t row = key_row % stride; row < rows; row += stride) {
    const int y = Edge(kMapTop, bottom, 2 * row + 1, 2 * rows);
    canvas.Text(left - 10, y, map.rows[row], Canvas::Align::kRight, kMaxLabelWidth);
    canvas.Fill(left - 6, y, left, y + 1, Canvas::kAxis);
  }
  return left;
}

void PaintStepAxis(const HeatMap& map, int left, int bottom, Canvas& canvas) {
  const size_t steps = map.steps.size();
  const int count =
      std::max(2, (kMapRight - left) / (canvas.TextWidth(absl::StrCat(map.steps.back())) + 30));
  for (const double place : RoundTicks(0, static_cast<double>(steps - 1), count, 1)) {
    const auto step = static_cast<size_t>(place);
    const int x = Edge(left, kMapRight, 2 * step + 1, 2 * steps);
    canvas.Fill(x, bottom, x + 1, bottom + 6, Canvas::kAxis);
    canvas.Text(x, bottom + 20, absl::StrCat(map.steps[step]), Canvas::Align::kCentre);
  }
}

}  // namespace

Picture Draw(const HeatMap& map) {
  const size_t rows = map.rows.size();
  if (map.values.empty() || map.values.size() != rows * map.steps.size()) return {};
  const int bottom = kMapTop + static_cast<int>(std::min<size_t>(rows * 26, kMaxPlotHeight));
  Canvas canvas(kMapWidth, bottom + 124, 24);
  canvas.Text(kMapMargin, 24, map.title, Canvas::Align::kLeft, kMapWidth - 2 * kMapMargin);
  canvas.set_text_size(15);
  const std::optional<HeatMap::Mark>& bad = map.mark;
  const int left = PaintRowLabels(map, bad ? bad->row : 0, bottom, canvas);

  // Two pixels each way, so that a single bad value can be seen.
  const Cells cells = Pool(map, (bottom - kMapTop) / 2, (kMapRight - left) / 2);
  const Scale scale(cells, canvas);
  for (size_t row = 0; row < cells.rows; ++row) {
    for (size_t column = 0; column < cells.columns; ++column) {
      canvas.Fill(Edge(left, kMapRight, column, cells.columns),
                  Edge(kMapTop, bottom, row, cells.rows),
                  Edge(left, kMapRight, column + 1, cells.columns),
                  Edge(kMapTop, bottom, row + 1, cells.rows),
                  scale.ColourOf(cells.values[row * cells.columns + column]));
    }
  }

  canvas.set_text_size(18);
  PaintStepAxis(map, left, bottom, canvas);
  std::string caption = "step";
  if (bad) {
    const int x = Edge(left, kMapRight, 2 * bad->column + 1, 2 * map.steps.size());
    const int y = Edge(kMapTop, bottom, 2 * bad->row + 1, 2 * rows);
    canvas.Fill(left - 8, y - 4, left, y + 4, scale.alarm());
    canvas.Fill(x - 4, bottom, x + 4, bottom + 8, scale.alarm());
    absl::StrAppend(&caption, " (first non-finite: ", map.steps[bad->column], ")");
  }
  if (rows > kMaxPlotHeight / kLabelHeight) {
    absl::StrAppend(&caption, "; ", Counted(static_cast<int64_t>(rows), "row"), ", some labelled");
  }
  if (cells.values.size() < map.values.size()) caption += "; worst value of each cell";
  const int centre = std::min((left + kMapRight) / 2, kMapRight - canvas.TextWidth(caption) / 2);
  canvas.Text(centre, bottom + 46, caption, Canvas::Align::kCentre);
  scale.PaintLegend(bottom + 80, canvas);
  return canvas.Encode();
}

}  // namespace tbforge::tensorboard
