#pragma once

#include "analysis/benchmark_names.h"
#include "base/name.h"

#include <QHash>
#include <QMap>

namespace benchlens {

/// What the user says about some benchmarks of a history.
struct BenchmarkRule {
    bool isMuted = false; ///< nothing about them is alarming
    std::optional<double> threshold;
    QString reason;

    /// "muted: flaky", "threshold 20%".
    QString describe() const;
};

/// By a pattern, as wildcardExpression takes it.
using BenchmarkRules = QMap<QString, BenchmarkRule>;

/// Applies rules and joins to names, and remembers each answer.
class NameLookup
{
public:
    NameLookup(const BenchmarkRules& rules, std::vector<NameRule> joins);

    /// The rule with the longest pattern that matches; null if there is none.
    const BenchmarkRule* ruleOf(Name benchmark);
    /// Today's name of a suite or benchmark.
    Name successorOf(Name name);

private:
    std::vector<std::pair<QRegularExpression, BenchmarkRule>> m_rules;
    std::vector<NameRule> m_joins;
    QHash<Name, const BenchmarkRule*> m_rulesByName;
    QHash<Name, Name> m_successors;
};

} // namespace benchlens
