#include "cli/program.h"
#include "support/suites.h"

#include <QDate>
#include <QTest>

using namespace benchlens::test;

namespace {

/// The page, followed by the drawings in it.
QString reportOn(const QStringList& arguments)
{
    const Scratch scratch;
    const Outcome outcome = program(QStringList{"report", "-o", scratch.path("r.html")} + arguments);
    QString html = outcome.status == 0 ? QString(contentOf(scratch.path("r.html"))) : outcome.err;
    for (const auto& image : QRegularExpression("base64,([^\"]*)").globalMatch(QString(html)))
        html += QByteArray::fromBase64(image.captured(1).toLatin1());
    return html;
}

QByteArray runWithOddNames(int seconds, const QByteArray& token)
{
    return oddlyNamedRun(seconds) + " run_configuration { env_vars { key: 'API_TOKEN' value: '" + token + "' } }\n";
}

} // namespace

class ReportCommandTest : public QObject
{
    Q_OBJECT

private slots:
    void theSectionsFitWhatIsGiven()
    {
        const QString pair = reportOn({"tensorflow/entries/commit2", "tensorflow/entries/commit3"});
        BENCHLENS_CONTAINS(pair, ">commit3 against commit2</h2>");
        BENCHLENS_CONTAINS(pair, ">+570%</td>");
        BENCHLENS_CONTAINS(pair, "+570%  worse</text>");
        QVERIFY(!pair.contains(">History</h2>"));

        const QString history = reportOn({"tensorflow/history"});
        BENCHLENS_CONTAINS(history, "suspects: 54563f9..59395c0");
        BENCHLENS_CONTAINS(history, ">Machines</h2>");
        BENCHLENS_CONTAINS(reportOn({"xla/old.textproto", "xla/new.textproto"}), "block_m: 32 → 64");
        const QString cutOff = reportOn({"google-benchmark/crashed_midrun.json"});
        BENCHLENS_CONTAINS(cutOff, ">Results of crashed_midrun.json</h2>");
        BENCHLENS_CONTAINS(cutOff, "This report lacks data");
    }

    void whatIsLeftOutIsSaid()
    {
        const QStringList filtered = {":/examples/before", ":/examples/after", "--filter", "conv"};
        BENCHLENS_CONTAINS(program(QStringList{"compare", "--format", "markdown"} + filtered).out,
                           "a filter leaves out 8 rows");
        BENCHLENS_CONTAINS(reportOn(filtered), "only 2 chosen of 10 rows");
        BENCHLENS_CONTAINS(reportOn({"google-benchmark/edge.json"}), "<li>Failed: ");
    }

    void itOpensWithTheDateAndTheFindings()
    {
        const QString opening =
            reportOn({"google-benchmark/base.json", "google-benchmark/change.json", "--comment", "For <review>"})
                .section("<h2", 0, 0);
        for (const QString& part : {QDate::currentDate().toString("yyyy-"), QString("For &lt;review&gt;"),
                                    QString("Failed: BM_Breaks"), QString("No longer measured: BM_Removed")})
            BENCHLENS_CONTAINS(opening, part);
        BENCHLENS_CONTAINS(reportOn({"tensorflow/history"}).section("<h2", 0, 0), " at 59395c0 (");
    }

    void sectionsAndEventsCanBeChosen()
    {
        const QString chosen = reportOn({"tensorflow/history", "--section", "history", "--event", "59395c0"});
        QVERIFY(!chosen.contains(">Machines</h2>"));
        QCOMPARE(chosen.count("<img "), 1);
        QCOMPARE(reportOn({"tensorflow/history", "--top", "0"}).count("<img "), 0);
        BENCHLENS_CONTAINS(reportOn({"google-benchmark/base.json", "--chart", "bars", "--x", "benchmark"}),
                           ">wall_time by benchmark</h2>");
        const Scratch scratch;
        for (const QStringList& wrong : {QStringList{"--event", "nothing"}, {"--section", "tensors"}})
            BENCHLENS_STATUS(program(QStringList{"report", "tensorflow/history", "-o", scratch.path("r.html")} + wrong),
                             2);
        QVERIFY(!QFile::exists(scratch.path("r.html")));
    }

    void aWorkspaceKeepsItsMetric()
    {
        const Scratch scratch;
        const QString work = scratch.write(
            "w.benchlens", QString("{\"format\": \"benchlens-workspace\", \"format_version\": 2,"
                                   "\"sources\": [{\"paths\": [\"%1\", \"%2\"]}], \"view\": {\"compare\": {\"metric\": "
                                   "{\"name\": \"cpu_time\"}}, \"report\": {\"title\": \"Kept\"}}}")
                               .arg(dataPath("google-benchmark/base.json"), dataPath("google-benchmark/change.json"))
                               .toUtf8());
        const QString html = reportOn({work});
        BENCHLENS_CONTAINS(html, "Change in cpu_time");
        BENCHLENS_CONTAINS(html, "<h1>Kept</h1>");
    }

    void aPdfHasItsTextInAFont()
    {
        const Scratch scratch;
        QCOMPARE(program({"report", ":/examples/before", ":/examples/after", ":/examples/history",
                          ":/examples/autotune", "-o", scratch.path("r.pdf")})
                     .status,
                 0);
        const QByteArray pdf = contentOf(scratch.path("r.pdf"));
        QVERIFY(pdf.startsWith("%PDF") && pdf.contains("DejaVuSans") && pdf.trimmed().endsWith("%%EOF"));
    }

    void namesStayTextAndSecretsStayMasked()
    {
        const Scratch scratch;
        const QStringList paths = {scratch.write("<b>a", runWithOddNames(1, "hunter1")),
                                   scratch.write("b", runWithOddNames(2, "hunter2"))};
        const QString html = reportOn(paths + QStringList{"--title", "<script>"});
        for (const char* text : {">&lt;img src=x&gt;</td>", ">&lt;img src=x&gt;</text>", "a|b", "API_TOKEN"})
            BENCHLENS_CONTAINS(html, text);
        for (const char* text : {"<img src=x", "<script", "<b>", "\x1b", "hunter", "src=\"http", "href=\"http"})
            QVERIFY2(!html.contains(text), text);
        BENCHLENS_CONTAINS(reportOn(paths + QStringList{"--show-secrets"}), "hunter2");

        QCOMPARE(program(QStringList{"chart", "compare", "-o", scratch.path("c.csv")} + paths).status, 0);
        const QString data = contentOf(scratch.path("c.csv"));
        BENCHLENS_CONTAINS(data, ",bar,'=1+1,2,,,ratio\n");
        QVERIFY(!data.contains(u'\x1b'));
        for (const char* command : {"show", "compare", "history", "machine"}) {
            for (const QString format : {"table", "csv", "markdown", "json"}) {
                const QString out = program(QStringList{command, "--format", format} + paths).out;
                QVERIFY2(!out.isEmpty() && !out.contains("hunter") && !out.contains(u'\x1b'), qPrintable(out));
                QVERIFY2(format != "markdown" || !out.contains(QRegularExpression("<img|<b>|a\\|b")), qPrintable(out));
                QVERIFY2(format != "csv" || !out.contains(QRegularExpression("(^|[,\n])=1")), qPrintable(out));
            }
        }
    }
};

BENCHLENS_SUITE(ReportCommandTest)
#include "report_command_test.moc"
