#pragma once

#include "results/benchmark_family.h"

#include <QRegularExpression>
#include <QStringList>

#include <optional>
#include <vector>

namespace benchlens {

/// A number in a benchmark's name, and the name of all that differ from it in that number alone.
struct NumberInName {
    QString family; ///< "BM_Fill/*/threads:2"
    QString label;  ///< "threads"; empty where the name gives none
    double value = 0;
};

std::vector<NumberInName> numbersInName(const QString& benchmark);

/// For a harness with no rule for its names: each number is a parameter, as in "batch_*" with batch = 32.
FamilyMember memberByNumbers(const QString& benchmark);

/// The name up to its first parameter: "BM_Sort" of "BM_Sort<int>/8".
QString stemOf(const QString& benchmark);

/// `*` stands for any text. A pattern without one matches a benchmark with everything below it.
QRegularExpression wildcardExpression(const QString& pattern);

/// Says which benchmark of the base stands for which of the other side: `BM_Old/*=BM_New/*`.
/// A side without `*` names a benchmark with everything below it.
class NameRule
{
public:
    /// Splits at `=>`, or else at the first `=`. Nothing if a side is empty or their counts of `*` differ.
    static std::optional<NameRule> parse(const QString& text);

    const QString& text() const { return m_text; }
    /// The new name, if the rule applies.
    std::optional<QString> renamed(const QString& oldName) const;
    bool produces(const QString& newName) const { return newName.contains(m_new); }

private:
    QString m_text;
    QRegularExpression m_old;
    QRegularExpression m_new;
    QStringList m_newPieces; ///< the text around what the wildcards matched
};

/// How the benchmarks of two sides are matched, apart from by equal names.
struct NameRules {
    std::vector<NameRule> renames;
    /// Compares only the benchmarks that this rule pairs, usually within one run.
    std::optional<NameRule> pairing;

    std::vector<NameRule> rules() const { return pairing ? std::vector{*pairing} : renames; }
};

} // namespace benchlens
