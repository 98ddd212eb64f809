#include "analysis/steps/lines.h"

#include <algorithm>

namespace benchlens {
namespace {

/// A quicker change is not slow, and is left to the search for steps.
constexpr int shortestSlope = 20;
/// The lines kept in play at once, which keeps the time linear. The newer half have yet to prove themselves.
constexpr int mostCandidates = 48;

/// Works on centred sums, which keep their precision however far the series has moved.
Line joinedLines(const Line& left, const Line& right)
{
    const int count = left.count + right.count;
    const double rise = right.mean - left.mean;
    const double weight = static_cast<double>(left.count) * right.count / count;
    return {left.first, count, left.mean + rise * right.count / count,
            left.squares + right.squares + weight * rise * rise,
            left.products + right.products + weight * rise * count / 2};
}

/// A way to fit all the points so far.
struct Candidate {
    Line last;
    size_t firstPiece = 0; ///< of `last`
    double costBefore = 0;
    double cost = 0;
};

} // namespace

std::vector<Line> linesBetween(std::span<const double> values, std::span<const int> cuts)
{
    std::vector<Line> lines;
    for (size_t cut = 1; cut < cuts.size(); ++cut) {
        Line line{cuts[cut - 1], 1, values[cuts[cut - 1]]};
        while (line.end() < cuts[cut])
            line = joinedLines(line, {line.end(), 1, values[line.end()]});
        lines.push_back(line);
    }
    return lines;
}

std::vector<Line> cheapestLines(std::span<const Line> pieces, LinePenalties penalties)
{
    std::vector<Candidate> candidates;
    std::vector<Candidate> bestByEnd;
    for (size_t piece = 0; piece < pieces.size(); ++piece) {
        for (Candidate& candidate : candidates)
            candidate.last = joinedLines(candidate.last, pieces[piece]);
        candidates.push_back({pieces[piece], piece, piece > 0 ? bestByEnd.back().cost + penalties.stretch : 0});
        for (Candidate& candidate : candidates) {
            Line& line = candidate.last;
            const double saving = line.count >= shortestSlope ? line.slopeGain() - penalties.slope : 0;
            line.slope = saving > 0 ? line.products / line.placeSquares() : 0;
            candidate.cost = candidate.costBefore + line.squares - std::max(saving, 0.0);
        }
        bestByEnd.push_back(std::ranges::min(candidates, {}, &Candidate::cost));
        if (candidates.size() > mostCandidates) {
            const auto proven = std::span(candidates).first(mostCandidates / 2);
            const auto worst = std::ranges::max_element(proven, {}, &Candidate::cost) - proven.begin();
            candidates.erase(candidates.begin() + worst);
        }
    }
    std::vector<Line> lines;
    for (size_t end = pieces.size(); end > 0; end = bestByEnd[end - 1].firstPiece)
        lines.push_back(bestByEnd[end - 1].last);
    std::ranges::reverse(lines);
    return lines;
}

} // namespace benchlens
