// Draws ops as points under the peaks of their device, on two logarithmic axes.
#include <algorithm>
#include <cmath>
#include <vector>

#include "absl/strings/str_cat.h"
#include "base/units.h"
#include "tensorboard/canvas.h"
#include "tensorboard/pictures.h"

namespace tbforge::tensorboard {
namespace {

// An axis that spans whole powers of ten.
class LogAxis {
 public:
  LogAxis(int first_pixel, int last_pixel) : first_pixel_(first_pixel), last_pixel_(last_pixel) {}

  void Include(double value) {
    if (!(value > 0) || std::isinf(value)) return;
    low_ = std::min(low_, static_cast<int>(std::floor(std::log10(value))));
    high_ = std::max(high_, static_cast<int>(std::floor(std::log10(value))) + 1);
  }

  bool empty() const { return high_ < low_; }

  int PixelOf(double value) const {
    const double share = value > 0 ? (std::log10(value) - low_) / (high_ - low_) : 0;
    return first_pixel_ +
           static_cast<int>(std::clamp(share, 0.0, 1.0) * (last_pixel_ - first_pixel_));
  }

  double ValueAt(int pixel) const {
    return std::pow(10, low_ + static_cast<double>(high_ - low_) * (pixel - first_pixel_) /
                                   (last_pixel_ - first_pixel_));
  }

  std::vector<double> Ticks() const {
    std::vector<double> ticks;
    for (int power = low_; power <= high_; power += (high_ - low_) / 7 + 1)
      ticks.push_back(std::pow(10, power));
    return ticks;
  }

 private:
  int first_pixel_;
  int last_pixel_;
  int low_ = INT16_MAX;
  int high_ = INT16_MIN;
};

class RooflinePainter {
 public:
  explicit RooflinePainter(const RooflineChart& chart) : chart_(chart) {
    for (const RooflineChart::Point& point : chart.points) {
      x_.Include(point.flops_per_byte);
      y_.Include(point.flops_per_s);
    }
    for (const RooflineChart::Roof& roof : chart.roofs) {
      y_.Include(roof.flops_per_s);
      if (chart.bytes_per_s) x_.Include(roof.flops_per_s / *chart.bytes_per_s);
    }
  }

  Picture Paint() && {
    if (x_.empty() || y_.empty()) return {};
    canvas_.Text(14, 24, chart_.title, Canvas::Align::kLeft, kPictureWidth - 28);
    canvas_.set_text_size(18);
    PaintAxes();
    for (const RooflineChart::Roof& roof : chart_.roofs) PaintRoof(roof);
    const Canvas::Colour usual = canvas_.AddColour({86, 180, 233});
    const Canvas::Colour leading = canvas_.AddColour({213, 94, 0});
    for (size_t i = chart_.points.size(); i-- > 0;)
      PaintPoint(chart_.points[i], i < kNamedPoints ? leading : usual);
    for (int i = 0; i < std::min<int>(kNamedPoints, static_cast<int>(chart_.points.size())); ++i)
      Name(i);
    return canvas_.Encode();
  }

 private:
  static constexpr int kPictureWidth = 720;
  static constexpr int kPlotLeft = 150;
  static constexpr int kPlotRight = kPictureWidth - 40;
  static constexpr int kPlotTop = 60;
  static constexpr int kPlotBottom = 360;
  static constexpr int kNamedPoints = 3;

  void PaintAxes() {
    for (const double tick : y_.Ticks()) {
      canvas_.Fill(kPlotLeft, y_.PixelOf(tick), kPlotRight, y_.PixelOf(tick) + 1, Canvas::kGrid);
      canvas_.Text(kPlotLeft - 8, y_.PixelOf(tick), HumanMetric(tick, "FLOP/s"),
                   Canvas::Align::kRight);
    }
    for (const double tick : x_.Ticks()) {
      canvas_.Fill(x_.PixelOf(tick), kPlotTop, x_.PixelOf(tick) + 1, kPlotBottom + 6,
                   Canvas::kGrid);
      canvas_.Text(x_.PixelOf(tick), kPlotBottom + 20, HumanNumber(tick), Canvas::Align::kCentre);
    }
    canvas_.Text((kPlotLeft + kPlotRight) / 2, kPlotBottom + 46,
                 "FLOPs per byte; a point's area is its time", Canvas::Align::kCentre);
  }

  void PaintRoof(const RooflineChart::Roof& roof) {
    for (int x = kPlotLeft; x < kPlotRight; ++x) {
      const double limit = chart_.bytes_per_s
                               ? std::min(roof.flops_per_s, x_.ValueAt(x) * *chart_.bytes_per_s)
                               : roof.flops_per_s;
      const int y = y_.PixelOf(limit);
      if (y < kPlotBottom) canvas_.Fill(x, y - 1, x + 1, y + 1, Canvas::kAxis);
    }
    canvas_.Text(kPlotRight, y_.PixelOf(roof.flops_per_s) - 11, roof.label, Canvas::Align::kRight);
  }

  void PaintPoint(const RooflineChart::Point& point, Canvas::Colour colour) {
    const int radius =
        std::clamp(static_cast<int>(2.5 * std::sqrt(std::clamp(point.percent, 0.0, 100.0))), 2, 16);
    const int x = x_.PixelOf(point.flops_per_byte);
    const int y = y_.PixelOf(point.flops_per_s);
    for (int row = -radius; row <= radius; ++row) {
      const auto half = static_cast<int>(std::lround(std::sqrt(radius * radius - row * row)));
      canvas_.Fill(x - half, y + row, x + half + 1, y + row + 1, colour);
    }
  }

  // The costliest ops get a line below the plot, since their points often lie on each other.
  void Name(int rank) {
    const RooflineChart::Point& point = chart_.points[rank];
    canvas_.Text(14, kPlotBottom + 78 + 24 * rank,
                 absl::StrCat(HumanPercent(point.percent), ": ", point.label, ", ",
                              HumanMetric(point.flops_per_s, "FLOP/s"), " at ",
                              HumanNumber(point.flops_per_byte)),
                 Canvas::Align::kLeft, kPictureWidth - 28);
  }

  const RooflineChart& chart_;
  LogAxis x_{kPlotLeft, kPlotRight};
  LogAxis y_{kPlotBottom, kPlotTop};
  Canvas canvas_{kPictureWidth, kPlotBottom + 146, 22};
};

}  // namespace

Picture Draw(const RooflineChart& chart) { return RooflinePainter(chart).Paint(); }

}  // namespace tbforge::tensorboard
