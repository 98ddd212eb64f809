#include "formats/xla/xla_tuner.h"

#include "base/text.h"
#include "formats/xla/op_facts.h"

#include <QCryptographicHash>

#include <algorithm>

namespace benchlens {
namespace {

using Rule = TunedOp::Rule;

/// XLA takes the least scratch memory among the candidates that are within this of the fastest.
qint64 tieWindowNanoseconds(Rule rule)
{
    return rule == Rule::NewTuner ? 2000 : rule == Rule::OldTuner ? 4000 : 0;
}

bool survives(const Candidate& candidate, Rule rule)
{
    return !candidate.failure || (rule == Rule::OldTuner && candidate.failure->kind == Name("WRONG_RESULT"));
}

Ranking rankCandidates(const TunedOp& op)
{
    const Rule rule = op.rule;
    std::vector<const Candidate*> survivors;
    for (const Candidate& candidate : op.candidates) {
        if (rule == Rule::Recorded || survives(candidate, rule))
            survivors.push_back(&candidate);
    }
    if (survivors.size() > 1)
        std::erase_if(survivors, [](const Candidate* candidate) { return candidate->nanoseconds == 0; });
    if (survivors.empty())
        return {};
    std::ranges::stable_sort(survivors, {}, &Candidate::nanoseconds);
    // A log that names the winning backend knows better than any rule.
    const QString& named = op.selectedBackend;
    const bool isListed =
        std::ranges::any_of(survivors, [&](const Candidate* each) { return each->choice.backend.text() == named; });
    const auto isNamed = [&](const Candidate* each) {
        const TuningConfig& choice = each->choice;
        return choice.backend.text() == named ||
               (!isListed && choice.isLibraryAssumed && named.startsWith(choice.backend.text()));
    };
    std::vector<const Candidate*> eligible = survivors;
    if (std::ranges::any_of(eligible, isNamed))
        std::erase_if(eligible, std::not_fn(isNamed));
    const qint64 limit = eligible.front()->nanoseconds + tieWindowNanoseconds(rule);
    const auto end = rule == Rule::Fastest ? eligible.begin() + 1
                                           : std::ranges::upper_bound(eligible, limit, {}, &Candidate::nanoseconds);
    Ranking ranking;
    ranking.winner = *std::ranges::min_element(eligible.begin(), end, {}, &Candidate::scratchBytes);
    if (survivors.size() > 1) {
        ranking.runnerUp = survivors[survivors.front() == ranking.winner];
        const qint64 lead = ranking.runnerUp->nanoseconds - ranking.winner->nanoseconds;
        ranking.isNearTie = lead <= tieWindowNanoseconds(Rule::NewTuner) && lead >= -tieWindowNanoseconds(rule);
    }
    return ranking;
}

/// The name that a dump's entry has in a per-fusion cache folder.
QString cacheFileName(const TunedOp& op)
{
    if (op.hlo.isEmpty() || !op.cacheKey.isEmpty())
        return op.cacheKey;
    const QString version = op.entryVersion == 0 ? QString() : ", version=" + asText(op.entryVersion);
    const QString key = "<key model='" + op.device.text() + "', hlo='" + op.hlo + u'\'' + version + u'>';
    return QCryptographicHash::hash(key.toUtf8(), QCryptographicHash::Sha256)
        .toBase64(QByteArray::Base64UrlEncoding | QByteArray::OmitTrailingEquals);
}

class XlaTuner : public Tuner
{
public:
    QString name() const override { return "XLA"; }
    OpFacts factsOf(const TunedOp& op) const override { return benchlens::factsOf(op); }
    Ranking rank(const TunedOp& op) const override { return rankCandidates(op); }
    QString cacheKeyOf(const TunedOp& op) const override { return cacheFileName(op); }
};

} // namespace

const Tuner& xlaTuner()
{
    static const XlaTuner tuner;
    return tuner;
}

bool isTextByExtension(const QString& path)
{
    return QStringList{"txt", "textproto", "prototxt", "pbtxt", "txtpb"}.contains(path.section(u'.', -1));
}

} // namespace benchlens
