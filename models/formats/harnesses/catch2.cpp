#include "base/text.h"
#include "formats/harnesses/harnesses.h"
#include "formats/run_draft.h"
#include "formats/run_facts.h"
#include "formats/text_lines.h"

#include <QXmlStreamReader>

namespace benchlens {
namespace {

/// Parsing starts here, so a DTD is never seen and no entity can be declared.
size_t findCatchRoot(std::string_view text)
{
    const std::string_view head = text.substr(0, 1 << 16);
    return std::min(head.find("<Catch2TestRun "), head.find("<Catch name="));
}

class CatchReport
{
public:
    CatchReport(std::string_view text, RunDraft& draft)
        : m_xml(asText(text))
        , m_draft(draft)
    {
    }

    /// The error's line is counted from the root element.
    void read()
    {
        while (m_xml.readNext() != QXmlStreamReader::Invalid && !m_xml.atEnd()) {
            if (m_xml.isStartElement())
                enter(m_xml.name());
            else if (m_xml.isEndElement() && (m_xml.name() == u"TestCase" || m_xml.name() == u"Section"))
                m_path.removeLast();
            else if (m_xml.isEndElement() && (m_xml.name() == u"Catch2TestRun" || m_xml.name() == u"Catch"))
                break;
        }
    }

    const QXmlStreamReader& xml() const { return m_xml; }
    bool hasBenchmarks() const { return m_hasBenchmarks; }

private:
    QString attribute(const char* name) const { return m_xml.attributes().value(QLatin1StringView(name)).toString(); }

    double number(const char* name)
    {
        bool isNumber = false;
        const double value = attribute(name).toDouble(&isNumber);
        if (!isNumber)
            m_xml.raiseError(Tr::tr("expected a number, not '%1'").arg(elidedMiddle(attribute(name), 40)));
        return value;
    }

    void enter(QStringView element)
    {
        if (element == u"Catch2TestRun" || element == u"Catch") {
            m_draft.run.suite = Name(executableName(attribute("name")));
            m_draft.run.configuration.setIfGiven("version.catch2", attribute("catch2-version"));
        } else if (element == u"TestCase" || element == u"Section") {
            m_hasFailedBenchmark &= element == u"Section";
            m_path.append(attribute("name"));
            if (m_path.size() > maxNesting)
                m_xml.raiseError(Tr::tr("sections are nested deeper than the limit of %1 levels").arg(maxNesting));
        } else if (element == u"BenchmarkResults") {
            readBenchmark();
        } else if (element == u"Skip") {
            const QString reason = m_xml.readElementText(QXmlStreamReader::SkipChildElements).simplified();
            m_draft.values.setSkipped(m_draft.benchmark(Name(m_path.join(" / "))),
                                      reason.isEmpty() ? "no reason given" : reason);
        } else if (element == u"Exception" || element == u"Failure" || element == u"FatalErrorCondition" ||
                   element == u"Original") {
            m_failure = m_xml.readElementText(QXmlStreamReader::SkipChildElements).simplified();
        } else if (element == u"OverallResult" && attribute("success") == "false" && !m_hasFailedBenchmark) {
            m_draft.values.setError(m_draft.benchmark(Name(m_path.join(" / "))),
                                    ("the test case failed: " + std::exchange(m_failure, {})).trimmed());
        }
    }

    void readBenchmark()
    {
        const QString name = (m_path + QStringList{attribute("name")}).join(" / ");
        const qint64 iterations = attribute("iterations").toLongLong();
        Summary summary{std::max(0, attribute("samples").toInt())};
        QString error;
        for (; m_xml.readNextStartElement(); m_xml.skipCurrentElement()) {
            if (m_xml.name() == u"mean")
                summary.mean = number("value");
            else if (m_xml.name() == u"standardDeviation" && attribute("ci") != "0" && summary.count > 1)
                summary.deviation =
                    number("value") * std::sqrt(summary.count / (summary.count - 1.0)); // it divides by n
            else if (m_xml.name() == u"failed")
                error = attribute("message").isEmpty() ? "no reason given" : attribute("message");
        }
        if (m_xml.hasError())
            return;
        m_hasBenchmarks = true;
        const RunDraft::Id id = m_draft.newBenchmark(name);
        m_draft.values.setIterations(id, iterations);
        m_draft.addSummary(id, Measure::nanoseconds(), summary);
        if (!summary.mean) {
            m_draft.values.setError(id, error.isEmpty() ? "it did not finish" : error);
            m_hasFailedBenchmark = true;
        }
    }

    QXmlStreamReader m_xml;
    RunDraft& m_draft;
    QStringList m_path;
    QString m_failure; ///< the test case's last
    bool m_hasFailedBenchmark = false;
    bool m_hasBenchmarks = false;
};

class Catch2Reader : public Reader
{
public:
    QString kind() const override { return "catch2"; }

    bool recognises(const Evidence& evidence) const override
    {
        const std::string_view text = evidence.content().text();
        return evidence.firstKey().empty() && findCatchRoot(text) != std::string_view::npos &&
               !quotesCode(text.substr(0, findCatchRoot(text)));
    }

    std::optional<Reading> read(const Content& content, const ReadOptions& /*options*/) const override
    {
        const std::string_view text = content.text();
        const size_t root = findCatchRoot(text);
        if (root == std::string_view::npos)
            return std::nullopt;
        RunDrafts drafts;
        CatchReport report(text.substr(root), drafts.add());
        report.read();
        const QXmlStreamReader& xml = report.xml();
        const int line = placeAt(text, root).line + static_cast<int>(xml.lineNumber()) - 1;
        const bool isCutOff = xml.error() == QXmlStreamReader::PrematureEndOfDocumentError;
        if (isCutOff && report.hasBenchmarks())
            drafts.reading.problems.push_back(cutOffAt(line));
        else if (xml.hasError())
            throw ReadError(isCutOff ? Tr::tr("the XML is cut off")
                                     : Tr::tr("the XML is invalid: %1").arg(xml.errorString()),
                            {.line = line});
        if (!report.hasBenchmarks())
            return Reading{.problems = {{.cause = Tr::tr("is a report of Catch2 without any benchmark")}},
                           .isForeign = true};
        return std::move(drafts).finish("Catch2");
    }

    Field fields(const Content& content, int /*record*/) const override { return linesAsFields(content.text()); }
};

} // namespace

const Reader& catch2Reader()
{
    static const Catch2Reader reader;
    return reader;
}

} // namespace benchlens
