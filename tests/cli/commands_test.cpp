#include "cli/program.h"
#include "support/files.h"
#include "support/suites.h"

#include <QTest>
#include <QXmlStreamReader>

using namespace benchlens::test;

namespace {

const QString base = "google-benchmark/base.json";
const QString change = "google-benchmark/change.json";
const QString gpu = "tensorflow/formats/gpu.json";
const QString matmul = "OpBenchmark.matmul/large/float32";

QJsonValue comparedRow(const QStringList& arguments, const QString& benchmark)
{
    const Outcome outcome = program(QStringList{"compare", "--format", "json"} + arguments);
    return objectWith(outcome.json("comparisons")[0]["rows"], "benchmark", benchmark);
}

} // namespace

class CommandsTest : public QObject
{
    Q_OBJECT

private slots:
    void helpAndVersionNeedNoDisplay()
    {
        QVERIFY(program({"--version"}).out.startsWith("benchlens 0."));
        for (const QString command : {"", "show", "compare", "history", "machine", "autotune", "tensor", "run",
                                      "bisect", "chart", "report", "convert"})
            BENCHLENS_CONTAINS(program((command + " --help").split(u' ', Qt::SkipEmptyParts)).out,
                               "Examples:\n  benchlens " + command);
    }

    void aWrongCallSaysWhatIsWrong_data()
    {
        QTest::addColumn<QStringList>("arguments");
        QTest::addColumn<QString>("message");
        QTest::newRow("window") << QStringList{base} << "no display";
        QTest::newRow("typo") << QStringList{"comapre"} << "'comapre' is neither a command nor a path";
        QTest::newRow("option") << QStringList{"show", base, "--nope"} << "nope";
        QTest::newRow("one side") << QStringList{"compare", base} << "at least one other";
        QTest::newRow("missing") << QStringList{"compare", base, "gone.json"} << "gone.json: there is no such file";
        QTest::newRow("foreign") << QStringList{"show", "README.md"} << "README.md: is no result file";
        QTest::newRow("format") << QStringList{"show", base, "--format", "xml"} << "not 'xml'";
        QTest::newRow("filter") << QStringList{"show", base, "--filter", "("} << "no regular expression";
        QTest::newRow("metric") << QStringList{"compare", base, change, "--metric", "wall"} << "there are: wall_time";
        QTest::newRow("threshold") << QStringList{"compare", base, change, "--threshold", "2,5"} << "not '2,5'";
        QTest::newRow("picture") << QStringList{"chart", "results", base, "-o", "a.gif"} << ".png, .svg, .pdf or .csv";
        QTest::newRow("folder") << QStringList{"chart", "results", base, "-o", "no/a.png"}
                                << "no/a.png: cannot be written";
        QTest::newRow("many runs") << QStringList{"convert", "tensorflow/history", "-o", "no/a.json"}
                                   << "holds 12 runs";
    }

    void aWrongCallSaysWhatIsWrong()
    {
        QFETCH(QStringList, arguments);
        QFETCH(QString, message);
        const Outcome outcome = program(arguments);
        QCOMPARE(outcome.status, 2);
        QCOMPARE(outcome.out, "");
        BENCHLENS_CONTAINS(outcome.err, message);
    }

    void showGivesEveryMetricAsJson()
    {
        const Outcome outcome = program({"show", gpu, "--format", "json"});
        QCOMPARE(outcome.json("format_version"), 1);
        const QJsonValue benchmarks = outcome.json("runs")[0]["benchmarks"];
        const QJsonValue odd = objectWith(benchmarks, "name", "ModelBenchmark.benchmark_nonfinite");
        QVERIFY(odd["error"].isNull());
        QCOMPARE(objectWith(odd["metrics"], "name", "wall_time").value("samples"), QJsonArray{0.25});
        QCOMPARE(objectWith(odd["metrics"], "name", "wall_time").value("unit"), "s");
        QCOMPARE(objectWith(odd["metrics"], "name", "loss").value("samples"), QJsonArray{"NaN"});
        BENCHLENS_CONTAINS(program({"show", gpu, "--filter", "nonfinite", "--time-unit", "ms"}).out, "250 µs");
    }

    void aBadFileDoesNotStopTheOthers()
    {
        const Outcome named = program({"show", "README.md", gpu});
        QCOMPARE(named.status, 2);
        BENCHLENS_CONTAINS(named.out, "612 µs");
        const Outcome inFolder = program({"show", "google-benchmark"});
        QCOMPARE(inFolder.status, 0);
        BENCHLENS_CONTAINS(inFolder.err, "warning: google-benchmark/crashed_midrun.json");
    }

    void unitsFailuresAndMissingRowsGetTheirVerdicts()
    {
        for (const auto& [name, verdict] :
             {std::pair("BM_Breaks", "failed"), {"BM_Unit", "worse"}, {"BM_Added", "added"}, {"BM_Removed", "removed"}})
            QCOMPARE(comparedRow({base, change}, name)["verdict"], verdict);
        QVERIFY(comparedRow({base, change}, "BM_Breaks")["ratio"].isNull());
        const QJsonValue aggregates = comparedRow(
            {"google-benchmark/base_aggregates_only.json", "google-benchmark/change_aggregates_only.json"}, "BM_Unit");
        QCOMPARE(aggregates["test"], "welch");
        QCOMPARE(aggregates["verdict"], "worse");
    }

    void compareHasItsDocumentedKeys()
    {
        const QJsonValue row = comparedRow({"tensorflow/entries/commit2", "tensorflow/entries/commit3"}, matmul);
        for (const char* key : {"suite", "metric", "unit", "direction", "base", "other", "n_base", "n_other", "ratio",
                                "ratio_low", "ratio_high", "p", "test", "q"})
            QVERIFY2(!row[key].isUndefined() && !row[key].isNull(), key);
        QVERIFY(std::abs(row["ratio"].toDouble() - 3994.0 / 596) < 0.01);
        QCOMPARE(row["n_base"], 3);
        QCOMPARE(row["p"].toDouble(), 0.1);
        QCOMPARE(program({"compare", base, change, base, "--format", "json"}).json("comparisons").toArray().size(), 2);
    }

    void theCheckNeverPassesForLackOfData()
    {
        const auto check = [](const QString& first, const QString& second, const QStringList& more) {
            return program(QStringList{"compare", first, second, "--check", "--filter"} + more);
        };
        const Outcome single = check("google-benchmark/base_n1.json", "google-benchmark/change_n1.json", {"BM_Unit"});
        QCOMPARE(single.status, 1);
        BENCHLENS_CONTAINS(single.err, "check tripped by BM_Unit");
        QCOMPARE(check("tensorflow/entries/commit2", "tensorflow/entries/commit4", {"matmul/large"}).status, 1);
        QCOMPARE(check(base, change, {"BM_Manual"}).status, 0);
        QCOMPARE(check(base, change, {"BM_Unit", "--threshold", "wall_time=150"}).status, 0);
        QCOMPARE(check(base, change, {"BM_Manual|BM_Removed"}).status, 1);
        QCOMPARE(check(base, change, {"BM_Manual|BM_Removed", "--allow-removed"}).status, 0);
        QCOMPARE(check(base, change, {"BM_Removed", "--allow-removed"}).status, 2);
        QCOMPARE(check(base, change, {"nothing"}).status, 2);
        QCOMPARE(check(base, "google-benchmark/crashed_midrun.json", {"."}).status, 2);
    }

    void markdownFoldsWhatDidNotChange()
    {
        const QString text = program({"compare", base, change, "--format", "markdown"}).out;
        QVERIFY(text.startsWith("**change.json against base.json**: 1 failed, "));
        QVERIFY(text.indexOf("| BM_Unit |") < text.indexOf("<details>"));
        QVERIFY(text.indexOf("| BM_Manual") > text.indexOf("<details>"));
    }

    void machineRanksAndMasks()
    {
        const QJsonValue fields =
            program({"machine", "tensorflow/formats/cpu.json", gpu, "--format", "json"}).json("fields");
        QCOMPARE(objectWith(fields, "key", "cpu.governor"), (QJsonObject{{"key", "cpu.governor"},
                                                                         {"values", QJsonArray{"performance", "mixed"}},
                                                                         {"differs", true},
                                                                         {"impact", "high"}}));
        QCOMPARE(objectWith(fields, "key", "host.name").value("impact"), "low");
        QCOMPARE(objectWith(fields, "key", "cpu.model").value("impact"), "none");
        QVERIFY(!program({"machine", gpu}).out.contains("not-a-real-secret"));
        BENCHLENS_CONTAINS(program({"machine", gpu, "--show-secrets"}).out, "not-a-real-secret");
        BENCHLENS_CONTAINS(program({"compare", "tensorflow/formats/cpu.json", gpu}).err,
                           "cpu.governor (performance → mixed)");
    }

    void convertRoundTripsAndSparesItsInput()
    {
        const Scratch scratch;
        QCOMPARE(program({"convert", gpu, "-o", scratch.path("run.pb")}).status, 0);
        const auto benchmarksIn = [](const QString& path) {
            return program({"show", path, "--format", "json"}).json("runs")[0]["benchmarks"];
        };
        QCOMPARE(benchmarksIn(scratch.path("run.pb")), benchmarksIn(gpu));
        QVERIFY(!contentOf(scratch.path("run.pb")).contains("not-a-real-secret"));
        BENCHLENS_CONTAINS(program({"convert", scratch.path("run.pb"), "-o", scratch.path("run.pb")}).err,
                           "is an input file");
    }

    void everyChartIsWrittenInEveryFormat()
    {
        const Scratch scratch;
        for (const QString kind : {"results", "compare", "distribution", "scaling", "history"}) {
            for (const auto& [suffix, start] : {std::pair(".png", "\x89PNG"), {".svg", "<?xml"}, {".pdf", "%PDF"}}) {
                const Outcome outcome =
                    program({"chart", kind, base, change, "--filter", "BM_Sort", "-o", scratch.path(kind + suffix)});
                QCOMPARE(QString(outcome.err).remove(QRegularExpression(".* ran on a busy machine.*\n")), "");
                QVERIFY(contentOf(scratch.path(kind + suffix)).startsWith(start));
            }
            BENCHLENS_CONTAINS(contentOf(scratch.path(kind + ".svg")), ">BM_Sort/");
        }
    }

    void namesStayText()
    {
        const Scratch scratch;
        const QStringList sides = {scratch.write("größe", oddlyNamedRun(1)), scratch.write("new", oddlyNamedRun(2))};
        const auto output = [&](const QString& format) {
            return program(QStringList{"compare", "--format", format} + sides).out;
        };
        BENCHLENS_CONTAINS(output("table"), "\\x1b[2Jµ");
        BENCHLENS_CONTAINS(output("csv"), ",'=1+1,");
        BENCHLENS_CONTAINS(output("markdown"), "| &lt;img src=x&gt; |");
        BENCHLENS_CONTAINS(output("markdown"), "| a\\|b |");
        QCOMPARE(comparedRow(sides, "\x1b[2Jµ")["ratio"], 2);
        program(QStringList{"chart", "compare", "--title", "<b>&", "-o", scratch.path("odd.svg")} + sides);
        QXmlStreamReader svg(contentOf(scratch.path("odd.svg")));
        QStringList texts;
        while (!svg.atEnd())
            texts.append(svg.readNext() == QXmlStreamReader::Characters ? svg.text().toString() : QString());
        QVERIFY2(!svg.hasError(), qPrintable(svg.errorString()));
        QVERIFY(texts.contains("<img src=x>") && texts.count("<b>&") == 2);
    }

    void convertMasksCredentialsInEveryFieldAndTakesWhatShowTakes()
    {
        const Scratch scratch;
        scratch.write(
            "run",
            "target: 'https://bob:hunter2@example.invalid/x' name: 's' entries { entry { name: 'a' wall_time: 1 } } "
            "commit_id { snapshot: 'https://bob:hunter2@example.invalid/y' }\n");
        scratch.write("log", "{\"level\": \"info\"}\nentry {\n  name: \"a\"\n  wall_time: 2\n}\n");
        const Outcome outcome =
            shell(scratch, "benchlens convert run -o run.json && benchlens convert log -o log.json && cat *.json");
        BENCHLENS_CONTAINS(outcome.out, "https://********@example.invalid/y");
        BENCHLENS_CONTAINS(outcome.out, R"("wallTime": 2)");
        QVERIFY(!outcome.out.contains("hunter2"));
        BENCHLENS_CONTAINS(shell(scratch, "benchlens convert <(cat run) -o out.json").err, "is a pipe");
    }

    void compressionIsNotMistaken()
    {
        const Scratch scratch;
        scratch.write("runs/NOTES", "x^2 grows faster than x\n");
        scratch.write("run", oddlyNamedRun(1));
        QCOMPARE(
            shell(scratch, "{ gzip < run; head -c 512 /dev/zero; } > runs/padded && benchlens compare run runs --check")
                .status,
            0);
    }

    void theGateJudgesTheRunsThatWereMeant()
    {
        const Scratch scratch;
        scratch.write("run", oddlyNamedRun(1));
        scratch.write("all/run", oddlyNamedRun(2));
        scratch.write("all/new/run", oddlyNamedRun(3));
        BENCHLENS_CONTAINS(shell(scratch, "benchlens compare all all/new --check").err, "on both sides would hide");
        BENCHLENS_CONTAINS(shell(scratch, "ln -s all/new link; benchlens show link/../run").out, "2.00 s");
        BENCHLENS_CONTAINS(shell(scratch, "benchlens chart results run --threshold 3 -o a.png").err,
                           "takes no --threshold");
    }

    void aWorkspaceIsAnInputLikeAnyOther()
    {
        const Scratch scratch;
        scratch.write("run", oddlyNamedRun(5));
        const QByteArray work =
            R"({"format": "benchlens-workspace", "format_version": 1, "sources": [{"paths": ["run"]}]})";
        scratch.write("work.json", work);
        BENCHLENS_CONTAINS(shell(scratch, "benchlens show work.json --time-unit ms").out, "5.00 ms");
        QCOMPARE(shell(scratch, "benchlens convert work.json -o work.json").status, 2);
        QCOMPARE(contentOf(scratch.path("work.json")), work);
    }

    void markdownFitsIntoAComment()
    {
        QByteArray entries;
        for (int i = 0; i < 400; ++i)
            entries += "entry { name: '" + QByteArray(400, 'n') + QByteArray::number(i) + "' wall_time: @ }\n";
        const Scratch scratch;
        const QString text =
            program({"compare", "--format", "markdown", scratch.write("a", QByteArray(entries).replace('@', '1')),
                     scratch.write("b", QByteArray(entries).replace('@', '2'))})
                .out;
        QVERIFY(text.size() < 65'536);
        BENCHLENS_CONTAINS(text, QString("%1 more rows are not shown").arg(400 - text.count("| nnn")));
    }
};

BENCHLENS_SUITE(CommandsTest)
#include "commands_test.moc"
