#pragma once

#include "formats/json/json_tree.h"
#include "formats/reading.h"
#include "results/tuning.h"

/// What the tuners share that try configurations of one kernel, and take the best.
namespace benchlens {

class SearchTuner : public Tuner
{
public:
    /// With `matchesByParameters`, ops match that have the same parameters, since files do not name the kernel.
    explicit SearchTuner(const char* name, bool matchesByParameters = false)
        : m_name(name)
        , m_matchesByParameters(matchesByParameters)
    {
    }

    QString name() const override { return m_name; }
    OpFacts factsOf(const TunedOp& op) const override;
    Ranking rank(const TunedOp& op) const override;
    QString cacheKeyOf(const TunedOp& op) const override { return op.instruction; }

private:
    const char* m_name;
    bool m_matchesByParameters;
};

/// The outermost object of a tuner's file; null if there is none.
Json rootOf(const JsonTree& tree);

/// Without spaces; a list's items are joined by "x".
QString compactText(Json value);
/// Passes over a null.
void addToConfig(QString& config, std::string_view name, Json value);

/// Passes over a time that is not positive and finite.
void setSeconds(Candidate& candidate, double seconds);

/// Sets the op's score, unless that is a time, with the direction that Kernel Tuner gives it.
void setObjective(TunedOp& op, const QString& name, bool isTime);

std::shared_ptr<const CandidateFailure> failureCalled(const QString& kind);

/// For JSON without the expected parts: it is of another kind, or they were lost.
std::optional<Reading> nothingUnlessCutOff(const std::vector<Problem>& problems);

Reading readingOf(Tuning tuning, const QString& format, std::vector<Problem> problems);

} // namespace benchlens
