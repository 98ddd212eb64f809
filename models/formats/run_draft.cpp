#include "formats/run_draft.h"

#include "base/limits.h"
#include "base/text.h"
#include "formats/content.h"

namespace benchlens {
namespace {

/// For each fact of some benchmarks, whether all of them have it with one value.
class FactCensus
{
public:
    void add(const std::vector<Parameter>& facts)
    {
        ++m_count;
        for (const Parameter& fact : facts) {
            auto& [value, count] = m_facts[fact.name];
            if (count == 0)
                value = fact.value;
            count += value == fact.value;
        }
    }

    bool isShared(const Parameter& fact) const { return m_facts.value(fact.name).second >= m_count; }

private:
    int m_count = 0;
    QHash<QString, std::pair<QString, int>> m_facts;
};

std::vector<double> inBaseUnits(std::vector<double> samples, const Measure& measure)
{
    for (double& sample : samples)
        sample = measure.inBaseUnits(sample);
    return samples;
}

} // namespace

RunDraft::Id RunDraft::benchmark(Name name)
{
    if (name.isEmpty())
        throw ReadError(Tr::tr("holds a benchmark without a name"));
    return values.benchmark(name);
}

RunDraft::Id RunDraft::newBenchmark(const QString& name)
{
    const Name first(name);
    Name own = first;
    while (values.contains(own))
        own = Name(name + " #" + asText(++m_repeats[name] + 1));
    const Id id = benchmark(own);
    if (own != first)
        values.addNote(id, ReadingNote::NameRegisteredTwice);
    return id;
}

RunDraft::Id RunDraft::describedBenchmark(FamilyMember member, std::vector<Parameter> facts)
{
    if (member.family.isEmpty())
        throw ReadError(Tr::tr("holds a benchmark without a name"));
    const QString key = nameWithParameters({nameWithParameters(member), facts});
    if (const auto found = m_describedIds.constFind(key); found != m_describedIds.cend())
        return *found;
    const Id id = benchmark(Name(u'\n' + asText(m_described.size()))); // until all its namesakes are known
    m_described.push_back({id, std::move(member), std::move(facts)});
    return *m_describedIds.insert(key, id);
}

void RunDraft::nameDescribed()
{
    FactCensus all;
    QHash<QString, FactCensus> namesakes;
    for (const Described& each : m_described) {
        all.add(each.facts);
        namesakes[nameWithParameters(each.member)].add(each.facts);
    }
    for (Described& each : m_described) {
        const FactCensus& own = namesakes[nameWithParameters(each.member)];
        for (const Parameter& fact : each.facts) {
            if (!own.isShared(fact))
                each.member.parameters.push_back(fact);
            else if (!all.isShared(fact))
                addAttribute(each.id, fact.name, fact.value);
            else if (&each == &m_described.front())
                run.configuration.set("run.flags." + fact.name, fact.value);
        }
        const QString name = nameWithParameters(each.member);
        values.rename(each.id, Name(values.contains(Name(name)) ? name + " #" + asText(++m_repeats[name] + 1) : name));
        values.setMember(each.id, std::move(each.member));
    }
}

void RunDraft::add(Id benchmark, const Measure& measure, double value)
{
    values.addSample(benchmark, measure.metric, measure.meaning, measure.inBaseUnits(value));
}

void RunDraft::addAll(Id benchmark, const Measure& measure, std::vector<double> samples)
{
    values.addSamples(benchmark, measure.metric, measure.meaning, inBaseUnits(std::move(samples), measure));
}

void RunDraft::addProcess(Id benchmark, const Measure& measure, std::vector<double> samples)
{
    values.addProcess(benchmark, measure.metric, measure.meaning, inBaseUnits(std::move(samples), measure));
}

void RunDraft::addSummary(Id benchmark, const Measure& measure, Summary summary)
{
    if (!summary.mean && !summary.median)
        return;
    if (summary.count == 1 || !std::isfinite(summary.deviation.value_or(0)))
        summary.deviation.reset();
    summary.multiplyBy(measure.multiplier / measure.divisor);
    Summary& own = values.summary(benchmark, measure.metric, measure.meaning);
    own = own.mean || own.median ? own.joinedWith(summary) : summary;
}

void RunDraft::addAttribute(Id benchmark, const QString& key, const QString& text)
{
    if (!text.isEmpty())
        values.addAttribute(benchmark, {Name(key), text});
}

Run RunDraft::finish() &&
{
    nameDescribed();
    run.measurements = std::move(values).finish();
    return std::move(run);
}

RunDraft& RunDrafts::add(NameParser parser)
{
    runLimit.check(std::ssize(m_drafts) + 1);
    m_current = m_drafts.size();
    RunDraft& draft = m_drafts.emplace_back(parser);
    draft.run.origin.record = static_cast<int>(m_current);
    draft.run.origin.declaresTimeUnit = true;
    return draft;
}

RunDraft& RunDrafts::find(const QString& key, bool& isNew)
{
    const auto found = m_places.constFind(key);
    isNew = found == m_places.cend();
    if (!isNew)
        return m_drafts[m_current = *found];
    m_places.insert(key, m_drafts.size());
    return add();
}

Reading RunDrafts::finish(const QString& format) &&
{
    reading.runs.reserve(m_drafts.size());
    for (; !m_drafts.empty(); m_drafts.pop_front())
        reading.runs.emplace_back(std::move(m_drafts.front()).finish()).origin.format = format;
    return std::move(reading);
}

QString nameWithParameters(const FamilyMember& member)
{
    QString name = member.family;
    for (const Parameter& parameter : member.parameters)
        name += u' ' + parameter.name + u'=' + parameter.value;
    return name;
}

} // namespace benchlens
