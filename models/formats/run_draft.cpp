#include "formats/run_draft.h"

#include "base/limits.h"
#include "base/text.h"
#include "formats/content.h"

namespace benchlens {
namespace {

/// Leaves in `shared` the facts that `own` has too. Records nearly always list them in one order.
void keepShared(std::vector<Parameter>& shared, const std::vector<Parameter>& own)
{
    if (shared != own)
        std::erase_if(shared, [&](const Parameter& fact) { return std::ranges::find(own, fact) == own.end(); });
}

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
    const QString stem = nameWithParameters(member);
    std::vector<size_t>& namesakes = m_namesakes[stem];
    settingLimit.check(std::ssize(facts) * 100 + std::ssize(namesakes) * 10); // both are searched
    for (const size_t place : namesakes) {
        if (m_described[place].facts == facts)
            return m_described[place].id;
    }
    // A namesake has a stand-in for a name until all are known.
    const Id id = benchmark(Name(namesakes.empty() ? stem : u'\n' + asText(m_described.size())));
    namesakes.push_back(m_described.size());
    m_described.push_back({id, std::move(member), std::move(facts)});
    return id;
}

void RunDraft::nameDescribed()
{
    std::vector<Parameter> ofAll = m_described.empty() ? std::vector<Parameter>() : m_described.front().facts;
    for (const Described& each : m_described)
        keepShared(ofAll, each.facts);
    for (const Parameter& fact : ofAll)
        run.configuration.set("run.flags." + fact.name, fact.value);
    for (const std::vector<size_t>& namesakes : std::as_const(m_namesakes)) {
        std::vector<Parameter> ofNamesakes = m_described[namesakes.front()].facts;
        for (const size_t place : namesakes)
            keepShared(ofNamesakes, m_described[place].facts);
        for (const size_t place : namesakes)
            placeFacts(m_described[place], ofNamesakes, ofAll);
    }
}

void RunDraft::placeFacts(Described& described, const std::vector<Parameter>& ofNamesakes,
                          const std::vector<Parameter>& ofAll)
{
    const size_t parameterCount = described.member.parameters.size();
    for (const Parameter& fact : described.facts.size() == ofAll.size() ? std::span<Parameter>() : described.facts) {
        if (std::ranges::find(ofNamesakes, fact) == ofNamesakes.end())
            described.member.parameters.push_back(fact);
        else if (std::ranges::find(ofAll, fact) == ofAll.end())
            addAttribute(described.id, fact.name, fact.value);
    }
    if (described.member.parameters.size() > parameterCount || values.nameOf(described.id).text().startsWith(u'\n')) {
        const QString name = nameWithParameters(described.member);
        const bool isTaken = values.contains(Name(name)) && values.nameOf(values.benchmark(Name(name))) == Name(name);
        values.rename(described.id, Name(isTaken ? name + " #" + asText(++m_repeats[name] + 1) : name));
    }
    values.setMember(described.id, std::move(described.member));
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
