#include "formats/google/row_owners.h"

#include "base/text.h"
#include "results/order_statistics.h"

#include <QSet>

#include <algorithm>
#include <cmath>

namespace benchlens {
namespace {

/// Reruns of one program typically differ by less than this factor, even on a shared machine.
constexpr double widestRerunRatio = 1.5;

struct Repeat {
    const Benchmark* first;
    const Benchmark* again;
};

/// Decided for the whole file, so that one noisy benchmark cannot change what a name means.
bool areReruns(const Measurements& measurements, const std::vector<Repeat>& repeats)
{
    std::vector<double> distances;
    for (const auto& [first, again] : repeats) {
        const Metric* before = measurements.primary(*first);
        const Metric* after = measurements.primary(*again);
        if (!before || !after)
            continue;
        if ((before->sampleCount == 0) != (after->sampleCount == 0)) // samples and aggregates cannot pool
            return false;
        if (const double ratio = measurements.value(*after) / measurements.value(*before); ratio > 0)
            distances.push_back(std::abs(std::log(ratio)));
    }
    return distances.empty() || median(distances) < std::log(widestRerunRatio);
}

Measurements grouped(const Measurements& apart, const std::vector<Repeat>& repeats, bool pools)
{
    const ReadingNote note = pools ? ReadingNote::ProcessesPooled : ReadingNote::ProcessesApart;
    QHash<Name, Name> newNames;
    QSet<Name> noted;
    for (const auto& [first, again] : repeats) {
        noted << first->name << (pools ? first->name : again->name);
        if (pools)
            newNames.insert(again->name, first->name);
    }
    MeasurementsBuilder builder;
    builder.append(apart, newNames);
    for (const Name name : std::as_const(noted))
        builder.addNote(builder.benchmark(name), note);
    return std::move(builder).finish();
}

} // namespace

bool RowOwners::Progress::take(std::int64_t repetition, std::string_view statistic)
{
    if (!statistic.empty())
        return std::exchange(firstStatistic, firstStatistic.empty() ? statistic : firstStatistic) != statistic;
    if (repetition < 0 || repetition >= 1'000'000)
        return true;
    if (repetition < repetitionsInOrder || otherRepetitions.contains(repetition))
        return false;
    if (repetition == repetitionsInOrder)
        ++repetitionsInOrder;
    else
        otherRepetitions.insert(repetition);
    return true;
}

RowOwners::BenchmarkId RowOwners::ownerOf(std::string_view name, const GoogleRow& row, std::string_view statistic)
{
    if (m_last < 0 || m_owners[m_last].name != name || indexesOf(m_last) != Indexes(row.family, row.instance))
        m_last = findOrAdd(name, row);
    if (!m_progress[m_last].take(row.repetition, statistic)) {
        const BenchmarkId earlier = m_owners[m_last].repeats;
        m_last = addNamesake(name, row, earlier < 0 ? m_last : earlier);
        m_progress[m_last].take(row.repetition, statistic);
    }
    return m_last;
}

RowOwners::BenchmarkId RowOwners::findOrAdd(std::string_view name, const GoogleRow& row)
{
    const Name written(name);
    const Indexes indexes(row.family, row.instance);
    const BenchmarkId first = m_firstByName.value(written, -1);
    if (first < 0)
        return *m_firstByName.insert(written, add(name, written, row, -1, 2));
    if (indexesOf(first) == indexes && !m_namesakes.contains(written))
        return first;
    const std::map<Indexes, BenchmarkId>& known = namesakesOf(written).newestByIndexes;
    if (const auto found = known.find(indexes); found != known.end())
        return found->second;
    // One process never gives two names the same indexes. A rerun with a filter counts from 0 again.
    const std::string_view firstName = firstNameAt(indexes);
    return addNamesake(name, row, firstName.empty() || firstName == name ? -1 : first);
}

std::string_view RowOwners::firstNameAt(Indexes indexes)
{
    for (; m_firstNamesEnd < std::ssize(m_owners); ++m_firstNamesEnd)
        m_firstNames.try_emplace(indexesOf(m_firstNamesEnd), m_owners[m_firstNamesEnd].name);
    const auto found = m_firstNames.find(indexes);
    return found == m_firstNames.end() ? std::string_view() : found->second;
}

RowOwners::Namesakes& RowOwners::namesakesOf(Name written)
{
    Namesakes& namesakes = m_namesakes[written];
    if (const BenchmarkId first = m_firstByName.value(written); namesakes.benchmarks.empty())
        namesakes = {{first}, {{indexesOf(first), first}}};
    return namesakes;
}

RowOwners::BenchmarkId RowOwners::addNamesake(std::string_view name, const GoogleRow& row, BenchmarkId repeats)
{
    const Name written(name);
    Namesakes& namesakes = namesakesOf(written);
    const BenchmarkId added = add(name, written, row, repeats, namesakes.benchmarks.size() + 1);
    namesakes.benchmarks.push_back(added);
    return namesakes.newestByIndexes[indexesOf(added)] = added;
}

RowOwners::BenchmarkId RowOwners::add(std::string_view name, Name written, const GoogleRow& row, BenchmarkId repeats,
                                      size_t number)
{
    Name unique = written;
    while (m_builder.contains(unique))
        unique = Name(written.text() + " #" + asText(number++));
    m_owners.push_back({name, row.family, row.instance, row.threads, repeats});
    m_progress.emplace_back();
    return m_builder.benchmark(unique);
}

/// Interleaved repetitions come in random order, and "BM_Copy #2" must mean the same benchmark in every file.
void RowOwners::numberNamesakes()
{
    for (const Namesakes& namesakes : std::as_const(m_namesakes)) {
        std::vector<Name> names(namesakes.benchmarks.size());
        std::ranges::transform(namesakes.benchmarks, names.begin(),
                               [&](BenchmarkId id) { return m_builder.nameOf(id); });
        std::vector<BenchmarkId> ordered(namesakes.benchmarks.begin(), namesakes.benchmarks.end());
        std::ranges::stable_sort(ordered, {}, [&](BenchmarkId id) {
            const Owner& owner = m_owners[id];
            return owner.repeats < 0 ? std::pair(false, Indexes(owner.family, owner.instance))
                                     : std::pair(true, Indexes());
        });
        const bool isRegisteredTwice = m_owners[ordered[1]].repeats < 0;
        for (size_t place = 0; place < ordered.size(); ++place) {
            m_builder.rename(ordered[place], names[place]);
            if (isRegisteredTwice)
                m_builder.addNote(ordered[place], ReadingNote::NameRegisteredTwice);
        }
    }
}

void RowOwners::finish(Run& run, std::vector<Problem>& problems) &&
{
    numberNamesakes();
    Measurements apart = std::move(m_builder).finish();
    std::vector<Repeat> repeats;
    for (size_t id = 0; id < m_owners.size(); ++id) {
        if (m_owners[id].repeats >= 0)
            repeats.push_back({&apart.benchmarks()[m_owners[id].repeats], &apart.benchmarks()[id]});
    }
    if (repeats.empty()) {
        run.measurements = std::move(apart);
        return;
    }

    const bool pools = areReruns(apart, repeats);
    JoinedProcesses joined;
    QStringList names;
    for (const Repeat& repeat : repeats)
        names.append(repeat.first->name.text());
    names.removeDuplicates();
    joined.repeated = std::vector<Name>(names.cbegin(), names.cend());
    if (pools)
        joined.apart = grouped(apart, repeats, false);
    run.measurements = grouped(apart, repeats, pools);
    run.joined = std::make_shared<const JoinedProcesses>(std::move(joined));
    const QString outcome = pools ? Tr::tr("their times agree, so they pool as reruns")
                                  : Tr::tr("their times differ, so a number keeps them apart");
    problems.push_back(
        {.kind = Problem::Kind::Warning,
         .cause = Tr::tr("joins the rows of several processes (repetition_index or family_index restarts "
                         "for %1); %2. Reports joined whole, as by jq -s, leave no doubt")
                      .arg(listed(names), outcome)});
}

} // namespace benchlens
