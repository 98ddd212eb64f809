#include "analysis/history/benchmark_rules.h"

#include "base/text.h"
#include "results/units.h"

#include <algorithm>

namespace benchlens {

QString BenchmarkRule::describe() const
{
    const QString effect = isMuted     ? Tr::tr("muted")
                           : threshold ? Tr::tr("threshold %1").arg(percentText(*threshold))
                                       : QString();
    return effect.isEmpty() || reason.isEmpty() ? effect + reason : effect + ": " + reason;
}

NameLookup::NameLookup(const BenchmarkRules& rules, std::vector<NameRule> joins)
    : m_joins(std::move(joins))
{
    QStringList patterns = rules.keys();
    std::ranges::stable_sort(patterns, std::greater(), &QString::size);
    for (const QString& pattern : std::as_const(patterns))
        m_rules.emplace_back(wildcardExpression(pattern), rules[pattern]);
}

const BenchmarkRule* NameLookup::ruleOf(Name benchmark)
{
    if (!m_rulesByName.contains(benchmark)) {
        const auto found =
            std::ranges::find_if(m_rules, [&](const auto& rule) { return benchmark.text().contains(rule.first); });
        m_rulesByName.insert(benchmark, found == m_rules.end() ? nullptr : &found->second);
    }
    return m_rulesByName[benchmark];
}

Name NameLookup::successorOf(Name name)
{
    if (m_joins.empty())
        return name;
    if (const auto known = m_successors.constFind(name); known != m_successors.cend())
        return *known;
    QString text = name.text();
    std::vector<NameRule> unused = m_joins; // each applies once, so that a circle of rules ends
    const auto apply = [&](const NameRule& rule) {
        const std::optional<QString> renamed = rule.renamed(text);
        // Under "BM_*=BM_Fast*", the name BM_FastSort is the new one already.
        const bool applies = renamed && (!rule.produces(text) || renamed->size() < text.size());
        text = applies ? *renamed : text;
        return applies;
    };
    while (std::erase_if(unused, apply) > 0) {
    }
    return *m_successors.insert(name, Name(text));
}

} // namespace benchlens
