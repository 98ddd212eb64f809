#include "items/tables/rules_table.h"

#include "base/text.h"
#include "items/event_text.h"

#include <algorithm>
#include <array>

namespace benchlens {

std::vector<RuleLine> ruleLinesOf(const Review& review, const HistoryChoices& choices, bool withEvents)
{
    using Kind = RuleLine::Kind;
    std::vector<RuleLine> lines;
    for (const Event& event : review.events) {
        const Triage& said = event.triage;
        if (withEvents && !said.isEmpty())
            lines.push_back(
                {Kind::Event, event.id(), joinedCaption({stateText(event), said.owner, said.note, said.link})});
    }
    for (const auto& [pattern, rule] : choices.rules.asKeyValueRange())
        lines.push_back({Kind::Benchmark, pattern, rule.describe()});
    for (const NameRule& join : choices.joins)
        lines.push_back({Kind::Join, join.text()});
    for (size_t place = 0; place < review.proposals.size(); ++place) {
        const JoinProposal& proposal = review.proposals[place];
        const QString commit = review.history->timeline.commits[proposal.commit].label();
        if (std::ranges::count(choices.joins, proposal.rule.text(), &NameRule::text) == 0)
            lines.push_back(
                {Kind::Proposal, proposal.rule.text(), Tr::tr("the name changes at %1").arg(commit), place});
    }
    for (size_t place = 0; place < review.unmatched.size(); ++place) {
        const Unmatched& each = review.unmatched[place];
        lines.push_back({Kind::Unmatched, each.commit, joinedCaption({each.subject, each.text}), place});
    }
    return lines;
}

Table rulesTable(std::vector<RuleLine> lines)
{
    static constexpr std::array keys = {"event", "benchmark", "join", "proposed_join", "unmatched"};
    static constexpr std::array texts = {QT_TRANSLATE_NOOP("Tr", "event"), QT_TRANSLATE_NOOP("Tr", "benchmark"),
                                         QT_TRANSLATE_NOOP("Tr", "rename"), QT_TRANSLATE_NOOP("Tr", "possible rename"),
                                         QT_TRANSLATE_NOOP("Tr", "matches nothing now")};
    using Line = const RuleLine&;
    const ItemAccess of(std::move(lines));
    return {of.count(),
            {{Tr::tr("Applies to"), of(&RuleLine::subject)},
             {Tr::tr("Kind"), of([](Line line) { return Tr::tr(texts.at(static_cast<size_t>(line.kind))); })},
             {Tr::tr("Details"), of(&RuleLine::text)}},
            {{"kind", of([](Line line) { return keys.at(static_cast<size_t>(line.kind)); })},
             {"about", of(&RuleLine::subject)},
             {"said", of(&RuleLine::text)}}};
}

} // namespace benchlens
