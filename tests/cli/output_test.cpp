#include "cli/program.h"
#include "support/suites.h"

#include <QTest>
#include <QXmlStreamReader>

using namespace benchlens::test;

namespace {

/// Files named from 1. Every second benchmark is slower in each.
void writeSides(const Scratch& scratch, int sides, int benchmarks)
{
    for (int side = 1; side <= sides; ++side) {
        QString entries;
        for (int number = 0; number < benchmarks; ++number)
            entries += QString("entry { name: '%1/%2' wall_time: %3 } ")
                           .arg(QString("Name<T>").repeated(8))
                           .arg(number)
                           .arg(number % 2 == 0 ? side : 1);
        scratch.write(QString::number(side), ("entries { " + entries + "}").toUtf8());
    }
}

} // namespace

class OutputTest : public QObject
{
    Q_OBJECT

private slots:
    void aPipeOrDeviceIsWrittenToAndStays()
    {
        const Outcome pipe =
            inCase("gates/clobber", "mkfifo out.json; cat out.json > got & "
                                    "benchlens convert good.json -o out.json; wait; test -p out.json && cat got");
        BENCHLENS_CONTAINS(pipe.out, "matmul/128");
        // A full device of the test's own, so that a fault here cannot replace the system's.
        QCOMPARE(pipe.err, "");
        const Outcome device = inCase("autotune", "mknod full c 1 7 && test -w full && true > full || exit 77; "
                                                  "benchlens autotune merge versioned.textproto -o full; test -c full");
        if (device.status == 77)
            QSKIP("This user cannot make a device.");
        BENCHLENS_STATUS(device, 0);
        BENCHLENS_CONTAINS(device.err, "full: cannot be written: No space left");
    }

    void standardOutputIsAppendedTo()
    {
        const Outcome outcome =
            inCase("autotune", "ln -s /dev/stdout o.textproto; echo '# first' > log; "
                               "benchlens autotune merge versioned.textproto -o o.textproto >> log; cat log");
        QVERIFY2(outcome.out.startsWith("# first\nversion: 3") && outcome.out.endsWith("}\n"), qPrintable(outcome.out));
    }

    void noInputIsReplaced()
    {
        const QString prepare =
            R"(echo '{"other": "tool"}' > foreign.json; echo 'dtype: DT_FLOAT float_val: 1' > t.pbtxt
            mkdir sub; mv cut.json sub; ln -s sub/cut.json cut.json; echo name,time > sub/r.csv
            echo '{"format": "benchlens-workspace", "format_version": 1, "sources": [{"paths": ["."]}]}' > w.benchlens
            sums() { find -L . -type f | sort | xargs cksum; }; before=$(sums); benchlens )";
        for (const QString command :
             {"convert . -o cut.json", "convert . -o sub/../sub/cut.json", "convert . -o foreign.json",
              "convert . -o t.pbtxt", "convert w.benchlens -o cut.json", "chart results . -o sub/r.csv"}) {
            const Outcome outcome =
                inCase("gates/clobber", prepare + command + "; echo $?; test \"$before\" = \"$(sums)\"");
            BENCHLENS_STATUS(outcome, 0);
            QCOMPARE(outcome.out, "2\n");
            BENCHLENS_CONTAINS(outcome.err, "is an input file");
        }
    }

    void anEarlierExportInTheInputFolderIsReplaced()
    {
        for (const QString command : {"chart results . -o c.png", "chart results . -o c.csv", "report . -o r.html"}) {
            const Outcome outcome = inCase("gates/two-metrics", "benchlens " + command + " && benchlens " + command);
            BENCHLENS_STATUS(outcome, 0);
        }
    }

    void markdownFitsOneComment()
    {
        const Scratch scratch;
        for (const int sides : {4, 400}) {
            writeSides(scratch, sides, sides == 4 ? 600 : 4);
            const Outcome outcome = shell(scratch, QString("benchlens compare $(seq %1) --format markdown").arg(sides));
            QVERIFY2(outcome.out.size() > 30'000 && outcome.out.size() <= 65'536,
                     qPrintable(QString::number(outcome.out.size())));
            for (const char* part : {sides == 4 ? "| 1 (base) | 2 | 3 | 4 |" : "**4 against 1**", "not shown."})
                BENCHLENS_CONTAINS(outcome.out, part);
            QCOMPARE(outcome.out.count("<details>"), outcome.out.count("</details>"));
        }
    }

    void aNameIsNoMentionAndNoLink()
    {
        const Scratch scratch;
        scratch.write("f", "entries { entry { name: '@team fix #12 GH-3 :x: std::x::y' wall_time: 1 } }");
        BENCHLENS_CONTAINS(
            shell(scratch, "benchlens show f --format markdown").out,
            R"(@&ZeroWidthSpace;team fix \#&ZeroWidthSpace;12 GH-&ZeroWidthSpace;3 :&ZeroWidthSpace;x: std::x::y)");
    }

    void anSvgIsWellFormedWhateverTheNames()
    {
        const Scratch scratch;
        const QString pairs = QString("😀").repeated(400);
        scratch.write("f", ("entries { entry { name: 'a\uFFFE\uFFFF' wall_time: 1 } entry { name: 'x" + pairs +
                            "' wall_time: 1 } }")
                               .toUtf8());
        QCOMPARE(shell(scratch, R"(benchlens chart results f -o c.svg --title $'\xef\xbf\xbe')").status, 0);
        QXmlStreamReader xml(contentOf(scratch.path("c.svg")));
        QString text;
        while (!xml.atEnd())
            text += xml.readNext() == QXmlStreamReader::Characters ? xml.text() : QStringView();
        QCOMPARE(xml.errorString(), "");
        BENCHLENS_CONTAINS(text, R"(a\ufffe\uffff)");
    }

    void aChartOfManySidesIsBoundedAndSaysSo()
    {
        const Scratch scratch;
        writeSides(scratch, 500, 30);
        for (const QString kind : {"distribution", "distribution --filter /0$", "scaling", "compare"}) {
            const Outcome outcome = shell(scratch, "benchlens chart " + kind + " $(seq 500) -o c.svg && cat c.svg");
            const int height =
                QRegularExpression(R"(viewBox=.0 0 [0-9]+ ([0-9]+))").match(outcome.out).captured(1).toInt();
            QVERIFY2(height > 0 && height <= 4000, qPrintable(kind + QString::number(height) + outcome.err.left(300)));
            BENCHLENS_CONTAINS(outcome.out,
                               QRegularExpression(R"(the first \d+ of 500 sides|the top 25 of 14,970 rows)"));
        }
    }

    void aChartsCsvHasEverySide()
    {
        const Scratch scratch;
        writeSides(scratch, 40, 30);
        for (const QString kind : {"distribution", "scaling"}) {
            const Outcome outcome = shell(scratch, "benchlens chart " + kind + " $(seq 40) -o c.csv && cat c.csv");
            BENCHLENS_CONTAINS(outcome.out, "\n40,");
        }
    }

    void anOutputNameThatIsNotUtf8IsRefused()
    {
        const Outcome outcome = inCase("gates/clobber", "benchlens convert good.json -o $(printf 'k\\351.json')");
        BENCHLENS_STATUS(outcome, 2);
        BENCHLENS_CONTAINS(outcome.err, "not UTF-8");
    }

    void aPageOfTheUsersOwnIsNoEarlierReport()
    {
        const Outcome outcome =
            inCase("gates/clobber", "echo '<p>mine' > index.html; benchlens report . -o index.html; cat index.html");
        QCOMPARE(outcome.out, "<p>mine\n");
        BENCHLENS_CONTAINS(outcome.err, "is an input file");
    }
};

BENCHLENS_SUITE(OutputTest)
#include "output_test.moc"
