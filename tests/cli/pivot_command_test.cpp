#include "cli/program.h"
#include "support/suites.h"

#include <QJsonDocument>
#include <QRegularExpression>
#include <QTest>

using namespace benchlens::test;

namespace {

/// The side `number` takes that many seconds for each element and thread.
void writeImplementations(const Scratch& scratch, int count)
{
    for (int number = 1; number <= count; ++number) {
        QJsonArray rows;
        for (const int size : {1024, 8, 64}) {
            for (const int threads : {1, 2})
                rows.append(QJsonObject{{"name", QString("BM_A_b/%1/threads:%2").arg(size).arg(threads)},
                                        {"iterations", 1},
                                        {"real_time", 1.0 * number * size / threads},
                                        {"cpu_time", 1},
                                        {"time_unit", "s"}});
        }
        scratch.write(
            QString("r/bench-%1.json").arg(QString(number + 1, QChar('a' + number - 1))),
            QJsonDocument(QJsonObject{{"context", QJsonObject{{"num_cpus", 2}}}, {"benchmarks", rows}}).toJson());
    }
}

} // namespace

class PivotCommandTest : public QObject
{
    Q_OBJECT

private slots:
    void theTableComesInEveryFormat()
    {
        const Scratch scratch;
        writeImplementations(scratch, 2);
        const QString call = "benchlens pivot r --name arg1=n --rows n --columns side --where threads=2 --format ";
        const Outcome json = shell(scratch, call + "json --per n");
        QCOMPARE(json.json("rows"), (QJsonArray{"8", "64", "1024"}));
        QCOMPARE(json.json("columns"), (QJsonArray{"aa", "bbb"}));
        QCOMPARE(json.json("cells")[2], (QJsonArray{0.5, 1}));
        QCOMPARE(json.json("unit"), "s");
        QCOMPARE(shell(scratch, call + "csv").out, "n,aa,bbb,unit\n8,4,8,s\n64,32,64,s\n1024,512,1024,s\n");
        BENCHLENS_CONTAINS(shell(scratch, call + "table").out, "* 4.00 s");
        BENCHLENS_CONTAINS(shell(scratch, call + "markdown").out, "| 8 | **4.00 s** | 8.00 s |");
        BENCHLENS_CONTAINS(shell(scratch, call + "markdown").out, "| Geometric mean | 40.3 s | 80.6 s |");
        BENCHLENS_CONTAINS(shell(scratch, call + "html").out, "<strong>4.00 s</strong>");
        BENCHLENS_CONTAINS(
            shell(scratch,
                  "benchlens pivot r --rows family --where arg1=8 --where threads=1 --relative-to bbb --format latex")
                .out,
            "BM\\_A\\_b & \\textbf{2$\\times$} & 1$\\times$ \\\\");
    }

    void namesStayText()
    {
        const Scratch scratch;
        scratch.write("f", oddlyNamedRun(1));
        for (const QString format : {"table", "csv", "markdown", "html", "latex"}) {
            const QString out = shell(scratch, "benchlens pivot f --rows benchmark --format " + format).out;
            QVERIFY2(out.contains("img src") && !out.contains(u'\x1b'), qPrintable(out));
            QVERIFY2(format == "table" || format == "csv" || !out.contains("<img"), qPrintable(out));
        }
    }

    void aWrongChoiceNamesWhatThereIs()
    {
        const Scratch scratch;
        writeImplementations(scratch, 2);
        for (const auto& [options, hint] : {std::pair("--rows size", "threads, arg1"),
                                            {"--where threads=3", "it has: 1, 2"},
                                            {"--rows side --columns side", "placed twice"},
                                            {"--filter none", "matches the filter"}}) {
            const Outcome outcome = shell(scratch, QString("benchlens pivot r ") + options);
            BENCHLENS_STATUS(outcome, 2);
            BENCHLENS_CONTAINS(outcome.err, hint);
        }
    }

    void eachKindOfChartHasTheValues()
    {
        const Scratch scratch;
        writeImplementations(scratch, 2);
        const auto dataOf = [&](const QString& options) {
            return shell(scratch, "benchlens chart " + options + " r -o c.csv && cat c.csv").out;
        };
        BENCHLENS_CONTAINS(dataOf("lines --x arg1 --series side --panels threads"),
                           "bbb,line,64,64,64,64,s,threads=2\n");
        BENCHLENS_CONTAINS(dataOf("lines --x threads --where arg1=8 --rate --ideal"), "ideal scaling,guide,2,0.25,");
        BENCHLENS_CONTAINS(dataOf("bars --x side --where arg1=8 --where threads=1"), ",bar,bbb,16,");
        BENCHLENS_CONTAINS(dataOf("boxes --x side --where arg1=8 --where threads=1"), ",box,bbb,16,");
        BENCHLENS_CONTAINS(dataOf("grid --where side=bbb"), "2,cell,64,64,,,s\n");
        BENCHLENS_CONTAINS(shell(scratch, "benchlens chart grid r -o c.svg && cat c.svg").out, ">64.0 s</text>");
    }

    void titlesNamesAndColoursCanBeSet()
    {
        const Scratch scratch;
        writeImplementations(scratch, 2);
        const QString call = "benchlens chart lines r --where threads=1 ";
        const QString svg =
            shell(scratch,
                  call + "--title T1 --x-title T2 --y-title T3 --label aa=T4 --colour T4=#123456 -o c.svg && cat c.svg")
                .out;
        for (const char* part : {">T1</text>", ">T2</text>", ">T3</text>", ">T4</text>", "stroke=\"#123456\""})
            BENCHLENS_CONTAINS(svg, part);
        BENCHLENS_STATUS(shell(scratch, call + "--label cc=x -o c.svg"), 2);
        BENCHLENS_STATUS(shell(scratch, call + "--colour aa=sky -o c.svg"), 2);
        BENCHLENS_STATUS(shell(scratch, call + "--preset slide -o c.png"), 0);
        QCOMPARE(contentOf(scratch.path("c.png")).mid(16, 8).toHex(), "0000078000000438"); // 1920 by 1080
    }

    void twentySeriesHaveTwentyColoursAndFourDashes()
    {
        const Scratch scratch;
        writeImplementations(scratch, 20);
        const QString svg = shell(scratch, "benchlens chart lines r --where threads=1 -o c.svg && cat c.svg").out;
        QSet<QString> colours;
        QSet<QString> dashes;
        for (const auto& match : QRegularExpression("stroke=\"(#\\w+)\"([^>]*)stroke-width=\"1.6\"").globalMatch(svg)) {
            colours.insert(match.captured(1));
            dashes.insert(match.captured(2));
        }
        QCOMPARE(colours.size(), 20);
        QCOMPARE(dashes.size(), 4);
    }

    void manySidesGiveOneTable()
    {
        const Scratch scratch;
        writeImplementations(scratch, 3);
        const QString table = shell(scratch, "benchlens compare r/*").out;
        QCOMPARE(table.count("BM_A_b/8/threads:1"), 1);
        QVERIFY2(table.contains(QRegularExpression("8\\.00 s +16\\.0 s \\(\\+100%\\) unsure +24\\.0 s \\(\\+200%\\)")),
                 qPrintable(table));
        BENCHLENS_CONTAINS(shell(scratch, "benchlens compare r/* --format markdown").out, "| aa (base) | bbb | cccc |");
        QCOMPARE(shell(scratch, "benchlens compare r/* --format json").json("comparisons").toArray().size(), 2);
    }

    void aBundleOpensElsewhereWithoutItsSecrets()
    {
        const Scratch scratch;
        for (const int side : {1, 2})
            scratch.write("here/" + QString::number(side),
                          QString("entries { entry { name: 'a' wall_time: %1 } } run_configuration { env_vars { key: "
                                  "'API_TOKEN' value: 'hunter%1' } }")
                              .arg(side)
                              .toUtf8());
        scratch.write(
            "here/w.benchlens",
            "{\"format\": \"benchlens-workspace\", \"format_version\": 2, \"sources\": [{\"paths\": [\"1\", \"2\"]}],"
            "\"sides\": [{\"name\": \"new\", \"runs\": [\"2#0\"]}, {\"name\": \"old\", \"runs\": [\"1#0\"]}], "
            "\"metrics\": {\"threshold\": 0.2},"
            "\"charts\": {\"names\": {\"old\": \"Before\"}}}");
        BENCHLENS_STATUS(shell(scratch, "benchlens bundle here/w.benchlens -o here/b.benchlib && mv here/b.benchlib "
                                        "sent.benchlib && rm -r here"),
                         0);
        const QJsonValue compared =
            shell(scratch, "benchlens compare sent.benchlib --format json").json("comparisons")[0];
        QCOMPARE(compared["base"], "new");
        QCOMPARE(compared["rows"][0]["ratio"], 0.5);
        QCOMPARE(compared["rows"][0]["threshold"], 0.2);
        BENCHLENS_CONTAINS(shell(scratch, "benchlens chart bars sent.benchlib -o c.svg && cat c.svg").out,
                           ">Before</text>");
        const QString machines = shell(scratch, "benchlens machine sent.benchlib --all --show-secrets").out;
        QVERIFY2(machines.contains("API_TOKEN") && !machines.contains("hunter"), qPrintable(machines));
        BENCHLENS_STATUS(shell(scratch, "benchlens library add team.benchlib sent.benchlib"), 0);
        BENCHLENS_STATUS(shell(scratch, "benchlens bundle sent.benchlib -o team.benchlib"), 2);
    }

    void textsThatDifferAreReported()
    {
        const Scratch scratch;
        for (const QString side : {"1", "2"})
            scratch.write(side, QString("entries { entry { name: 'a' wall_time: 1 extras { key: 'tf_version' value { "
                                        "string_value: '2.%1' } } "
                                        "extras { key: 'mode' value { string_value: 'm%1' } } } }")
                                    .arg(side)
                                    .toUtf8());
        const QString notes = shell(scratch, "benchlens compare 1 2").err;
        BENCHLENS_CONTAINS(notes, "may affect timings: extra.tf_version (2.1 → 2.2)");
        BENCHLENS_CONTAINS(notes, "Texts differ: mode (m1 → m2 in a)");
        BENCHLENS_CONTAINS(shell(scratch, "benchlens machine 1 2").out, "extra.tf_version");
    }

    void theColumnsOfAComparisonAgreeWithItsVerdict()
    {
        const Scratch scratch;
        scratch.write("1.csv",
                      "benchmark,seconds\nup,1\nup,1.01\nup,1.02\nwide,1\nwide,2\nwide,4\nweak,1\nweak,2\nweak,4\n");
        scratch.write("2.csv",
                      "benchmark,seconds\nup,7\nup,9\nup,12\nwide,1.1\nwide,2\nwide,3\nweak,1\nweak,2.4\nweak,5\n");
        const QString table = shell(scratch, "benchlens compare 1.csv 2.csv").out;
        QVERIFY2(table.contains(QRegularExpression("\\+791% +\\+\\d+% to \\+\\d{4}% +0\\.0[0-4]\\d +worse")),
                 qPrintable(table));
        BENCHLENS_CONTAINS(table, "1 worse, 1 unsure, 1 inconclusive");
        QVERIFY(!table.contains("leans"));
        QCOMPARE(
            objectWith(shell(scratch, "benchlens compare 1.csv 2.csv --format json").json("comparisons")[0]["rows"],
                       "benchmark", "wide")["verdict"],
            "same");
    }
};

BENCHLENS_SUITE(PivotCommandTest)
#include "pivot_command_test.moc"
