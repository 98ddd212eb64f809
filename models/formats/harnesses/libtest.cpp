#include "base/text.h"
#include "formats/harnesses/harnesses.h"
#include "formats/json/json_text.h"
#include "formats/run_draft.h"
#include "formats/text_lines.h"

#include <QRegularExpression>

namespace benchlens {
namespace {

/// A run for each program that `cargo bench` ran, and a new one where a name comes again.
class LibtestLines
{
public:
    void take(const TextLine& line)
    {
        static const QRegularExpression test(R"(^test (.+?) +\.\.\.(?: +(.*))?$)");
        static const QRegularExpression program(R"(^ +Running (?:unittests )?(\S+) \()");
        static const QRegularExpression start(R"(^running \d+ tests?$)");
        static const QRegularExpression output("^---- (.+) stdout ----$");
        const QString text = asText(line.text);
        if (const auto result = test.match(text); result.hasMatch()) {
            m_pending = result.captured(1);
            takeOutcome(result.captured(2), line);
        } else if (text.startsWith("bench:") && !m_pending.isEmpty()) { // after what the benchmark printed
            takeOutcome(text, line);
        } else if (const auto running = program.match(text); running.hasMatch()) {
            m_suite = running.captured(1);
            m_run = nullptr;
        } else if (text.contains(start)) {
            m_run = nullptr;
        } else if (const auto header = output.match(text); header.hasMatch()) {
            m_failed = Name(header.captured(1));
        } else if (!m_failed.isEmpty() && !text.isEmpty() && !(text.startsWith("thread '") && text.endsWith(u':'))) {
            if (const Name failed = std::exchange(m_failed, {}); m_run && m_run->values.contains(failed))
                m_run->values.setError(m_run->benchmark(failed), text);
        } else if (line.isUnfinished && text.startsWith("test ") && !text.startsWith("test result")) {
            drafts.reading.problems.push_back(cutOffAt(line.number));
        }
    }

    RunDrafts drafts;
    bool hasTime = false;

private:
    void takeOutcome(const QString& outcome, const TextLine& line)
    {
        static const QRegularExpression bench(
            R"(^bench: +([\d,]+(?:\.\d+)?) (\S+/iter) \((\+/- [\d,.]+)\)(?: = (\d+) MB/s)?$)");
        if (const auto match = bench.match(outcome); match.hasMatch()) {
            const RunDraft::Id id = newBenchmark();
            m_run->add(id, measureOfUnit(match.captured(2)), match.captured(1).remove(u',').toDouble());
            if (match.hasCaptured(4))
                m_run->add(id, measureOfUnit("MB/s"), match.captured(4).toDouble());
            m_run->addAttribute(id, "range", match.captured(3) + u' ' + match.captured(2));
            hasTime = true;
        } else if (outcome == "FAILED") {
            const RunDraft::Id id = newBenchmark();
            m_run->values.setError(id, "no reason given");
        } else if (outcome.startsWith("ignored, ")) { // without a reason, it is any ordinary test
            const RunDraft::Id id = newBenchmark();
            m_run->values.setSkipped(id, outcome.section(u' ', 1));
        } else if (line.isUnfinished && outcome != "ok" && outcome != "ignored") {
            drafts.reading.problems.push_back(cutOffAt(line.number));
        } else if (outcome.startsWith("bench:")) {
            drafts.reading.problems.push_back({.kind = Problem::Kind::Incomplete,
                                               .cause = Tr::tr("this result is damaged"),
                                               .place = {.line = line.number}});
        }
    }

    RunDraft::Id newBenchmark()
    {
        const Name name(std::exchange(m_pending, {}));
        if (!m_run || m_run->values.contains(name)) {
            m_run = &drafts.add();
            m_run->run.suite = Name(m_suite);
            m_run->run.origin.part = m_suite.section(u'/', -1);
        }
        return m_run->benchmark(name);
    }

    RunDraft* m_run = nullptr;
    QString m_suite;
    QString m_pending;
    Name m_failed;
};

class LibtestReader : public Reader
{
public:
    QString kind() const override { return "libtest"; }

    bool recognises(const Evidence& evidence) const override
    {
        const std::string_view text = evidence.content().text();
        return evidence.firstKey().empty() && text.find("/iter (+/- ") != std::string_view::npos && !quotesCode(text);
    }

    std::optional<Reading> read(const Content& content, const ReadOptions& /*options*/) const override
    {
        LibtestLines lines;
        forEachLine(content.text(), [&](const TextLine& line) { lines.take(line); });
        return lines.hasTime ? std::optional(std::move(lines.drafts).finish("libtest")) : std::nullopt;
    }

    Field fields(const Content& content, int /*record*/) const override { return linesAsFields(content.text()); }
};

} // namespace

const Reader& libtestReader()
{
    static const LibtestReader reader;
    return reader;
}

} // namespace benchlens
