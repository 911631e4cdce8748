#include "runtime/engines/sweep/axes.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "runtime/base/random.hpp"
#include "runtime/base/vectors.hpp"
#include "runtime/engines/sweep/words.hpp"

namespace cover::sweep {
namespace {

constexpr std::size_t hub_rounds = 5;

// Enough for the transverse modes of a board to fade, as far as a fixed effort allows.
std::size_t most_rounds(const Matrix& matrix) {
  return std::clamp<std::size_t>(200'000 / (matrix.entry_count() + 1), 12, 200);
}

void add_scaled(Coordinates& sum, const Coordinates& term, float scale) {
  const Coordinates copy = term;
  for (std::size_t axis = 0; axis < sum.size(); ++axis) sum[axis] += scale * copy[axis];
}

float dot(const Coordinates& a, const Coordinates& b) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3];
}

}  // namespace

Work Axes::expected_work(const Matrix& matrix) {
  return 2 * (hub_rounds + most_rounds(matrix) + 8) * matrix.entry_count();
}

Axes::Axes(const Matrix& matrix, const Stop& stop)
    : matrix_(matrix),
      stop_(stop),
      hubs_(matrix.item_count()),
      parts_(matrix.item_count()),
      places_(matrix.item_count()) {
  Random random(0);
  for (Coordinates& place : places_) {
    for (float& value : place) value = static_cast<float>(random.fraction() - 0.5);
  }
  gather_rows();
  smooth(hub_rounds);
  find_hubs();
  gather_rows();
  const std::size_t diameter = measure_parts();
  smooth(std::min(most_rounds(matrix), 4 + 2 * diameter * diameter));
  square_up();
  work_ += 18 * matrix.entry_count();
}

void Axes::gather_rows() {
  members_.clear();
  degrees_.assign(places_.size(), 0);
  for (std::size_t row = 0; row < matrix_.row_count(); ++row) {
    for (const Entry& entry : matrix_.entries(row_id(row))) {
      if (!hubs_[index(entry.item)]) members_.push(index(entry.item));
    }
    members_.close();
  }
  for (std::size_t item = 0; item < places_.size(); ++item) {
    if (!hubs_[item]) degrees_[item] = static_cast<float>(matrix_.rows_of(item_id(item)).size());
  }
}

inline Coordinates Axes::centre_of(std::size_t row) const {
  Coordinates sum{};
  for (const std::uint32_t item : members_[row]) add_scaled(sum, places_[item], 1);
  const float share = 1 / std::max(1.0F, static_cast<float>(members_[row].size()));
  for (float& value : sum) value *= share;
  return sum;
}

void Axes::smooth(std::size_t rounds) {
  std::vector<Coordinates> sums;
  for (std::size_t round = 1; round <= rounds; ++round) {
    stop_.throw_if_requested();
    sums.assign(places_.size(), {});
    for (std::size_t row = 0; row < matrix_.row_count(); ++row) {
      const Coordinates centre = centre_of(row);
      for (const std::uint32_t item : members_[row]) add_scaled(sums[item], centre, 1);
    }
    for (std::size_t item = 0; item < places_.size(); ++item) {
      // Overshooting the mean parts the slow modes sooner, while the fast ones still fade.
      Coordinates next{};
      add_scaled(next, places_[item], -0.2F);
      add_scaled(next, sums[item], 1 / std::max(1.0F, degrees_[item]));
      places_[item] = degrees_[item] > 0 ? next : Coordinates{};
    }
    if (round % 4 == 1 || round == rounds) orthonormalise();
  }
  work_ += rounds * (2 * members_.members().size() + 10 * places_.size());
}

void Axes::orthonormalise() {
  std::vector<Coordinates> sums(part_count_);
  std::vector<float> weights(part_count_);
  for (std::size_t item = 0; item < places_.size(); ++item) {
    add_scaled(sums[parts_[item]], places_[item], degrees_[item]);
    weights[parts_[item]] += degrees_[item];
  }
  for (std::size_t item = 0; item < places_.size(); ++item) {
    add_scaled(places_[item], sums[parts_[item]], -1 / std::max(1.0F, weights[parts_[item]]));
  }
  for (std::size_t axis = 0; axis < Coordinates{}.size(); ++axis) {
    Coordinates products{};
    for (std::size_t item = 0; item < places_.size(); ++item) {
      add_scaled(products, places_[item], degrees_[item] * places_[item][axis]);
    }
    const float square = std::max(products[axis], 1e-20F);
    const float scale = 1 / std::sqrt(square);
    for (Coordinates& place : places_) {
      for (std::size_t later = axis + 1; later < place.size(); ++later) {
        place[later] -= products[later] / square * place[axis];
      }
      place[axis] *= scale;
    }
  }
}

// On a square or a cube, any mixture of the slowest modes is as slow as they are.
void Axes::square_up() {
  Coordinates roughness{};
  for (std::size_t row = 0; row < matrix_.row_count(); ++row) {
    const Coordinates centre = centre_of(row);
    const auto size = static_cast<float>(members_[row].size());
    for (std::size_t axis = 0; axis < centre.size(); ++axis)
      roughness[axis] -= size * centre[axis] * centre[axis];
  }
  for (float& value : roughness) value += 1;
  for (const auto& [first, second] : {std::pair(0, 1), {0, 2}, {1, 2}, {0, 1}}) {
    const auto [less, more] = std::minmax(roughness[first], roughness[second]);
    if (more < 1.5F * less) turn_to_edges(first, second);
  }
}

// Turns two axes to where the sum of the fourth powers of the coordinates is least, which is along
// the edges of a box. Taking places as complex numbers, that is by a fourth root of minus the sum
// of their fourth powers.
void Axes::turn_to_edges(std::size_t first, std::size_t second) {
  double real = 0;
  double imaginary = 0;
  for (std::size_t item = 0; item < places_.size(); ++item) {
    const double x = places_[item][first];
    const double y = places_[item][second];
    real -= degrees_[item] * ((x * x - y * y) * (x * x - y * y) - 4 * x * x * y * y);
    imaginary -= degrees_[item] * 4 * x * y * (x * x - y * y);
  }
  const double size = std::sqrt(real * real + imaginary * imaginary);
  if (size == 0) return;
  const double cosine =
      std::min(1.0, std::sqrt((1 + std::sqrt(std::max(0.0, 1 + real / size) / 2)) / 2));
  const double sine = std::copysign(std::sqrt(1 - cosine * cosine), imaginary);
  for (Coordinates& place : places_) {
    const double x = place[first];
    const double y = place[second];
    place[first] = static_cast<float>(cosine * x + sine * y);
    place[second] = static_cast<float>(cosine * y - sine * x);
  }
}

void Axes::find_hubs() {
  struct Scatter {
    Coordinates sum{};
    float squares = 0;
    float count = 0;

    void add(const Coordinates& centre, float square) {
      add_scaled(sum, centre, 1);
      squares += square;
      ++count;
    }
    float variance() const { return count == 0 ? 0 : (squares - dot(sum, sum) / count) / count; }
  };
  Scatter all;
  std::vector<Scatter> scatters(places_.size());
  for (std::size_t row = 0; row < matrix_.row_count(); ++row) {
    const Coordinates centre = centre_of(row);
    const float square = dot(centre, centre);
    all.add(centre, square);
    for (const std::uint32_t item : members_[row]) scatters[item].add(centre, square);
  }
  for (std::size_t item = 0; item < places_.size(); ++item) {
    hubs_[item] = scatters[item].variance() > 0.7F * all.variance();
  }
}

// Breadth first. `distances` has a place for each item and then for each row, `nowhere` for those
// not yet reached.
void Axes::spread_from(std::uint32_t source, std::vector<std::uint32_t>& reached,
                       std::vector<std::uint32_t>& distances) const {
  for (const std::uint32_t item : reached) {
    distances[item] = nowhere;
    for (const RowId row : matrix_.rows_of(item_id(item))) {
      distances[places_.size() + index(row)] = nowhere;
    }
  }
  reached.assign(1, source);
  distances[source] = 0;
  for (std::size_t next = 0; next < reached.size(); ++next) {
    const std::uint32_t item = reached[next];
    for (const RowId row : matrix_.rows_of(item_id(item))) {
      if (std::exchange(distances[places_.size() + index(row)], 0) != nowhere) continue;
      for (const std::uint32_t other : members_[index(row)]) {
        if (distances[other] != nowhere) continue;
        distances[other] = distances[item] + 1;
        reached.push_back(other);
      }
    }
  }
}

// Smoothing would take the square of a board's length to find its long axis, so that one starts as
// the distance from one end less that from the other. Returns the greatest distance.
std::uint32_t Axes::measure_parts() {
  std::vector<std::uint32_t> distances(places_.size() + matrix_.row_count(), nowhere);
  std::uint32_t diameter = 0;
  for (std::uint32_t first = 0; first < places_.size(); ++first) {
    if (degrees_[first] == 0 || distances[first] != nowhere) continue;
    std::vector<std::uint32_t> part;
    spread_from(first, part, distances);
    spread_from(part.back(), part, distances);
    for (const std::uint32_t item : part) places_[item][0] = static_cast<float>(distances[item]);
    spread_from(part.back(), part, distances);
    for (const std::uint32_t item : part) {
      places_[item][0] -= static_cast<float>(distances[item]);
      parts_[item] = part_count_;
    }
    diameter = std::max(diameter, distances[part.back()]);
    ++part_count_;
  }
  return diameter;
}

std::vector<float> Axes::positions(const Coordinates& direction) const {
  std::vector<float> heights =
      mapped(places_, [&](const auto& place) { return dot(place, direction); });
  // A mode flattens towards the ends of its board, so each step is measured against the rows there.
  std::vector<float> lengths(heights.size());
  for (std::size_t row = 0; row < matrix_.row_count(); ++row) {
    float low = 1e30F;
    float high = -1e30F;
    for (const std::uint32_t item : members_[row]) {
      low = std::min(low, heights[item]);
      high = std::max(high, heights[item]);
    }
    for (const std::uint32_t item : members_[row]) lengths[item] += high - low;
  }
  auto sorted =
      ids_where<std::uint32_t>(heights.size(), [&](auto item) { return degrees_[item] != 0; });
  std::ranges::sort(sorted, {}, [&](std::uint32_t item) {
    return std::tuple(parts_[item], heights[item], item);
  });
  constexpr float far = 1000;
  std::vector<float> positions(heights.size(), static_cast<float>(heights.size()) + far);
  float position = 0;
  for (std::size_t rank = 0; rank < sorted.size(); ++rank) {
    const std::uint32_t item = sorted[rank];
    const std::uint32_t before = sorted[rank == 0 ? 0 : rank - 1];
    const float length = lengths[item] / degrees_[item] + lengths[before] / degrees_[before];
    const float step = 2 * (heights[item] - heights[before]) / std::max(length, 1e-20F);
    position += parts_[item] == parts_[before] ? std::min(step, 1.0F) : 1;
    positions[item] = position;
  }
  return positions;
}

}  // namespace cover::sweep
