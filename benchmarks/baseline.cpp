// Our reimplementation of the algorithm of Coudert, Csikos, Ducoffe and Viennot (SEA 2024, arXiv:2405.07588).
// It is not the authors' code.
//
//   g++ -std=c++17 -O3 -march=native baseline.cpp -lz -o baseline
//   baseline [--fimi | --matrix] FILE
//
// FILE holds integers, and may be gzipped. By default a line is an edge, and the sets are closed neighbourhoods.
// With --fimi a line is a set. With --matrix it is a row of 0 and 1, after a class label.
#include <zlib.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <numeric>
#include <string>
#include <unordered_map>
#include <vector>

using std::vector;
using List = vector<unsigned>;

constexpr unsigned MAX_DIMENSION = 15, MAX_VISITS = 64, NONE = ~0u;

vector<List> holders;  // for each point, the sets that hold it
unsigned set_count = 0, best = 0;
List trace, visits;            // each set's pattern on the chosen points; how often the warm start tried a point
unsigned counts[32][1 << 16];  // counts[s][t]: how many sets have the pattern t on the first s chosen points

[[noreturn]] void fail(const char* message) {
  fprintf(stderr, "%s\n", message);
  exit(2);
}

void make_distinct(List& list) {
  std::sort(list.begin(), list.end());
  list.erase(std::unique(list.begin(), list.end()), list.end());
}

void read(const char* path, const std::string& kind) {
  gzFile file = gzopen(path, "rb");
  if (!file) fail("cannot open the input");
  std::unordered_map<long, unsigned> indices;
  auto index = [&](long label) {
    auto [entry, is_new] = indices.try_emplace(label, holders.size());
    if (is_new) holders.emplace_back();
    return entry->second;
  };
  const bool is_graph = kind.empty(), is_matrix = kind == "--matrix";
  vector<char> line(1 << 24);
  while (gzgets(file, line.data(), line.size())) {
    char *place = line.data(), *end;
    if (*place == '#' || *place == '%') continue;
    List points;
    long column = 0;
    for (; !is_graph || points.size() < 2; column++, place = end) {
      while (*place == ',') place++;
      long value = strtol(place, &end, 10);
      if (end == place) break;
      if (!is_matrix || (column && value)) points.push_back(index(is_matrix ? column : value));
    }
    if (is_graph && points.size() == 2 && points[0] != points[1]) {
      holders[points[0]].push_back(points[1]);
      holders[points[1]].push_back(points[0]);
    } else if (!is_graph && column) {
      make_distinct(points);
      for (unsigned x : points) holders[x].push_back(set_count);
      set_count++;
    }
  }
}

// Each vertex's place when the one of least degree is removed again and again (Batagelj and Zaversnik).
List core_places() {
  const unsigned n = holders.size();
  List degree(n), place(n), order(n), first(n + 2);
  for (unsigned x = 0; x < n; x++) first[(degree[x] = holders[x].size()) + 1]++;
  std::partial_sum(first.begin(), first.end(), first.begin());
  List next = first;
  for (unsigned x = 0; x < n; x++) order[place[x] = next[degree[x]]++] = x;
  for (unsigned i = 0; i < n; i++)
    for (unsigned y : holders[order[i]])
      if (degree[y] > degree[order[i]]) {
        unsigned front = first[degree[y]--]++, other = order[front];
        std::swap(order[front], order[place[y]]);
        std::swap(place[other], place[y]);
      }
  return place;
}

bool is_rare(unsigned x) { return holders[x].size() < 1u << best; }

// Add points[i] to the `size` chosen ones, unless some pattern would have too few sets to beat `best`.
template <bool IS_WARM_START>
void explore(const List& points, size_t i, unsigned size) {
  const unsigned x = points[i];
  if ((IS_WARM_START && visits[x]++ >= MAX_VISITS) || is_rare(x)) return;
  const List& sets = holders[x];
  unsigned bit = 1u << size, *before = counts[size], *after = counts[size + 1], needed = 1u << (best - size);
  memset(after + bit, 0, bit * sizeof(unsigned));
  for (unsigned s : sets) after[bit + trace[s]]++;
  for (unsigned t = 0; t < bit; t++) {
    after[t] = before[t] - after[bit + t];
    if (after[t] < needed || after[bit + t] < needed) return;
  }
  best = std::max(best, size + 1);
  if (best > MAX_DIMENSION) fail("the dimension is past the limit");
  for (unsigned s : sets) trace[s] += bit;
  const size_t stop = IS_WARM_START ? std::min(points.size(), i + 1 + MAX_VISITS / 2) : points.size();
  for (size_t j = i + 1; j < stop; j++) explore<IS_WARM_START>(points, j, size + 1);
  for (unsigned s : sets) trace[s] -= bit;
}

// Keep one set for each trace on these points, by refining a partition.
void merge_equal_sets(const List& points) {
  List part(set_count, 0), split_to(1, 0), split_by(1, NONE);
  for (unsigned x : points)
    for (unsigned s : holders[x]) {
      if (split_by[part[s]] != x) {
        split_by[part[s]] = x;
        split_to[part[s]] = split_to.size();
        split_to.push_back(0);
        split_by.push_back(NONE);
      }
      part[s] = split_to[part[s]];
    }
  vector<char> is_seen(split_to.size());
  List renamed(set_count, NONE);
  set_count = 0;
  for (unsigned s = 0; s < renamed.size(); s++)
    if (!is_seen[part[s]]) is_seen[part[s]] = true, renamed[s] = set_count++;
  for (unsigned x : points) {
    List kept;
    for (unsigned s : holders[x])
      if (renamed[s] != NONE) kept.push_back(renamed[s]);
    holders[x] = kept;
  }
}

// A complete search. The other points of a shattered set each share a set with its first.
void search(const List& points) {
  vector<List> members(set_count);
  for (unsigned i = 0; i < points.size(); i++)
    for (unsigned s : holders[points[i]]) members[s].push_back(i);
  List met_by(points.size(), NONE), ball;
  for (unsigned i = 0; i < points.size(); i++) {
    if (is_rare(points[i])) continue;
    ball.assign(1, i);
    for (unsigned s : holders[points[i]])
      for (auto j = members[s].rbegin(); j != members[s].rend() && *j > i; ++j)
        if (met_by[*j] != i) met_by[*j] = i, ball.push_back(*j);
    std::sort(ball.begin(), ball.end());
    for (unsigned& j : ball) j = points[j];
    explore<false>(ball, 0, 0);
  }
}

int main(int count, char** words) {
  const std::string kind = count == 3 ? words[1] : "";
  if (count != 2 && kind != "--fimi" && kind != "--matrix") fail("usage: baseline [--fimi | --matrix] FILE");
  read(words[count - 1], kind);
  List places, points(holders.size());
  std::iota(points.begin(), points.end(), 0);
  if (kind.empty()) {
    for (List& neighbours : holders) make_distinct(neighbours);
    places = core_places();
    for (unsigned x : points) holders[x].insert(std::lower_bound(holders[x].begin(), holders[x].end(), x), x);
    set_count = holders.size();
  }
  auto is_commoner = [](unsigned x, unsigned y) { return holders[x].size() > holders[y].size(); };
  auto drop_rare = [&] { points.erase(std::remove_if(points.begin(), points.end(), is_rare), points.end()); };

  trace.assign(counts[0][0] = set_count, 0);
  visits.assign(points.size(), 0);
  std::stable_sort(points.begin(), points.end(), is_commoner);
  for (size_t i = 0; i < points.size(); i++) explore<true>(points, i, 0);

  drop_rare();
  merge_equal_sets(points);
  drop_rare();
  counts[0][0] = set_count;
  if (kind.empty()) {
    std::sort(points.begin(), points.end(), [&](unsigned x, unsigned y) { return places[x] < places[y]; });
  } else {
    std::stable_sort(points.begin(), points.end(), is_commoner);
    std::reverse(points.begin(), points.end());
  }
  search(points);
  printf("vcdim=%u\n", best);
}
