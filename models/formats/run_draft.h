#pragma once

#include "formats/measure.h"
#include "formats/reading.h"
#include "results/measurements_builder.h"

#include <deque>

namespace benchlens {

/// A run that a reader is filling in. Numbers go in as the file gives them, with their Measure.
class RunDraft
{
public:
    using Id = MeasurementsBuilder::BenchmarkId;

    explicit RunDraft(NameParser parser = nullptr)
        : values(parser)
    {
    }

    /// Where a repeated name is one more sample.
    Id benchmark(Name name);
    /// Where a repeated name is another benchmark, which gets a number.
    Id newBenchmark(const QString& name);
    /// For a writer that gives no names. The name is the family with its parameters, and with as many of the `facts` as
    /// tell it from its namesakes. A fact that all benchmarks share becomes a setting, and any other an attribute.
    Id describedBenchmark(FamilyMember member, std::vector<Parameter> facts);

    void add(Id benchmark, const Measure& measure, double value);
    void addAll(Id benchmark, const Measure& measure, std::vector<double> samples);
    void addProcess(Id benchmark, const Measure& measure, std::vector<double> samples);
    /// Passes over one with neither a mean nor a median.
    void addSummary(Id benchmark, const Measure& measure, Summary summary);
    /// Passes over an empty text.
    void addAttribute(Id benchmark, const QString& key, const QString& text);

    Run finish() &&;

    Run run;
    MeasurementsBuilder values;

private:
    struct Described {
        Id id;
        FamilyMember member;
        std::vector<Parameter> facts;
    };

    void nameDescribed();
    void placeFacts(Described& described, const std::vector<Parameter>& ofNamesakes,
                    const std::vector<Parameter>& ofAll);

    QHash<QString, int> m_repeats;
    QHash<QString, std::vector<size_t>> m_namesakes; ///< places in `m_described`
    std::vector<Described> m_described;
};

/// The runs of one file, in the order of their first mention.
class RunDrafts
{
public:
    RunDraft& add(NameParser parser = nullptr);
    /// The run that has this key; `isNew` is set if there was none.
    RunDraft& find(const QString& key, bool& isNew);
    bool isEmpty() const { return m_drafts.empty(); }
    std::deque<RunDraft>& all() { return m_drafts; }
    /// Of the run that was last added or found.
    size_t currentIndex() const { return m_current; }

    /// `format` is for people.
    Reading finish(const QString& format) &&;

    Reading reading; ///< all but its runs

private:
    std::deque<RunDraft> m_drafts;
    QHash<QString, size_t> m_places;
    size_t m_current = 0;
};

/// "family a=1 b=2".
QString nameWithParameters(const FamilyMember& member);

} // namespace benchlens
