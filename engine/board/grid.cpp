#include <hayago/grid.hpp>

namespace hayago {

std::vector<Point> Size::points() const {
    std::vector<Point> all;
    if (is_supported()) all.reserve(static_cast<std::size_t>(area()));
    for (int row = height - 1; row >= 0; --row) {
        for (int col = 0; col < width; ++col) all.push_back({col, row});
    }
    return all;
}

std::vector<Point> Size::neighbors(Point point) const {
    if (!contains(point)) return {};
    const auto [col, row] = point;
    std::vector<Point> around{{col, row + 1}, {col - 1, row}, {col + 1, row}, {col, row - 1}};
    std::erase_if(around, [this](Point neighbor) { return !contains(neighbor); });
    return around;
}

std::string to_string(Size size) {
    return std::to_string(size.width) + 'x' + std::to_string(size.height);
}

}  // namespace hayago
