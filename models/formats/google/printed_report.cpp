#include "formats/google/printed_report.h"

#include "base/limits.h"
#include "formats/google/context.h"
#include "formats/run_facts.h"

#include <QRegularExpression>

namespace benchlens {

void PrintedReports::takeContext(const QString& line)
{
    static const QRegularExpression processors(R"(^Run on \((\d+) X ([\d.]+) MHz CPU)");
    static const QRegularExpression cache(R"(^\s+L(\d) (\w+) (\d+) ?K(?:iB)?(?: \(x(\d+)\))?)");
    static const QRegularExpression custom(R"(^([\w.-]+): (.*)$)");
    const QString before = std::exchange(m_lastLine, line);
    const auto begin = [&] {
        endRun();
        m_context = {};
        set("date", before);
    };
    const bool isOpen = !m_rows && m_context.has("num_cpus");
    if (line.startsWith("Running ") && parseDate(before)) {
        begin();
        set("executable", line.section(u' ', 1));
    } else if (const auto match = processors.match(line); match.hasMatch()) {
        if (m_rows || !m_context.has("executable") || m_context.has("num_cpus"))
            begin();
        set("num_cpus", match.captured(1));
        set("mhz_per_cpu", asText(qRound(std::min(match.captured(2).toDouble(), 1e6))));
    } else if (const auto level = cache.match(line); isOpen && level.hasMatch()) {
        const int sharing = m_context["num_cpus"].value.toInt() / std::max(1, level.captured(4).toInt());
        m_caches.children.push_back({.children = {{"level", level.captured(1)},
                                                  {"type", level.captured(2)},
                                                  {"size", asText(level.captured(3).toInt() * 1024LL)},
                                                  {"num_sharing", asText(sharing)}}});
    } else if (isOpen && line.startsWith("Load Average: ")) {
        Field& load = m_context.children.emplace_back(Field{"load_avg", {}, Field::Kind::List});
        for (const QString& value : line.section(": ", 1).split(", "))
            load.children.push_back({{}, value, Field::Kind::Number});
    } else if (isOpen && line.contains("Library was built as DEBUG")) {
        set("library_build_type", "debug");
    } else if (isOpen && line.contains("CPU scaling is enabled")) {
        set("cpu_scaling_enabled", "true");
    } else if (const auto pair = custom.match(line); isOpen && pair.hasMatch()) {
        set(pair.captured(1), pair.captured(2));
    }
    settingLimit.check(std::ssize(m_context.children) * 100);
}

void PrintedReports::add(GoogleRow row)
{
    // An aggregate's column of iterations holds its repetitions, except in the oldest versions.
    constexpr int mostRepetitions = 1000;
    const auto endsName = [&](const char* suffix) { return row.name.ends_with(suffix); };
    if (std::ranges::any_of(std::array{"_mean", "_median", "_stddev"}, endsName) && row.iterations <= mostRepetitions)
        row.repetitions = row.iterations;
    (m_rows ? *m_rows : m_rows.emplace()).add(row);
}

void PrintedReports::endRun()
{
    if (!m_rows)
        return;
    runLimit.check(std::ssize(m_runs) + 1);
    Run& run = m_runs.emplace_back();
    m_context.children.push_back(m_caches);
    applyGoogleContext(std::exchange(m_context, {}), run);
    std::move(*m_rows).finish(run, ThreadConvention::Unknown, problems);
    run.origin.record = static_cast<int>(m_runs.size() - 1);
    run.origin.declaresTimeUnit = true;
    m_rows.reset();
    m_texts.clear();
    m_caches.children.clear();
}

Reading PrintedReports::finish(const QString& format, Reading::Role role) &&
{
    endRun();
    for (Run& run : m_runs)
        run.origin.format = format;
    return {std::move(m_runs), std::move(problems), role};
}

} // namespace benchlens
