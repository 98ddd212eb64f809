#include "cli/program.h"
#include "support/suites.h"

#include <QTest>

using namespace benchlens::test;

namespace {

QRegularExpression operator""_re(const char* pattern, size_t /*size*/)
{
    return QRegularExpression(pattern);
}

QString copyResults()
{
    return QString("mkdir results; cp -r '%1'/tensorflow/entries '%1'/google-benchmark/{base,change}.json results; ")
        .arg(dataPath({}));
}

Outcome withResults(const QString& script)
{
    return shell(Scratch(), copyResults() + script);
}

} // namespace

class ArchivesTest : public QObject
{
    Q_OBJECT

private slots:
    void everyCompressionGivesTheSameResults()
    {
        const QString expected = withResults("benchlens show results/base.json --format csv").out;
        QVERIFY(expected.count(u'\n') > 5);
        for (const QString tool : {"gzip", "zstd -q", "xz", "bzip2", "lz4 -q"}) {
            const QString compress = tool + " -c results/base.json > f; mv f results/base.json; ";
            QCOMPARE(withResults(compress + "benchlens show results/base.json --format csv").out, expected);
            const Outcome cut =
                withResults(compress + "truncate -s -20 results/base.json; benchlens show results/base.json");
            BENCHLENS_STATUS(cut, 2);
            BENCHLENS_CONTAINS(cut.err, "base.json: .*the compressed data is cut off"_re);
        }
    }

    void compressedRunsTripTheNightlyCheck()
    {
        QCOMPARE(inCase("gates/zstd", "benchlens history h --check").status, 1);
    }

    void anArchiveIsAFolder_data()
    {
        QTest::addColumn<QString>("pack");
        for (const char* pack :
             {"tar cf a results", "tar czf a ./results", "tar cJf a results", "tar cjf a results",
              "tar --zstd -cf a results", "zip -qr a.zip results; mv a.zip a", "zip -qr - results | cat > a"})
            QTest::newRow(pack) << pack;
    }

    void anArchiveIsAFolder()
    {
        QFETCH(QString, pack);
        const Scratch scratch;
        const QString prepare = copyResults() + "echo x > results/größe.txt; echo '{' > results/.hidden; ";
        QCOMPARE(shell(scratch, prepare + pack + "; mkdir f; mv results f").status, 0);
        for (const QString command : {"show --format csv %1", "history --format csv %1/results/entries",
                                      "compare --format csv %1/results/entries/commit2 %1/results/entries/commit3",
                                      "convert %1/results/entries/commit1/rep1 -o o.pbtxt; cat o.pbtxt"}) {
            const Outcome folder = shell(scratch, "benchlens " + command.arg("f"));
            QVERIFY2(folder.out.count(u'\n') > 5, qPrintable(folder.err));
            const Outcome archive =
                shell(scratch, "mv f g; mv a f; benchlens " + command.arg("f") + "; mv f a; mv g f");
            QCOMPARE(archive.out, folder.out);
            QCOMPARE(archive.err, folder.err);
        }
        BENCHLENS_CONTAINS(shell(scratch, "benchlens compare a a --check").err, "a/results/größe.txt");
        BENCHLENS_CONTAINS(shell(scratch, "benchlens show a/none").err,
                           "a/none: there is no such file or folder in the archive");
    }

    void theFolderThatWrapsAnArchiveIsNoCommit()
    {
        const Outcome outcome = withResults("tar czf e.tgz -C results entries; benchlens history e.tgz --format json");
        QCOMPARE(outcome.json("commits").toArray().size(), 4);
        QCOMPARE(outcome.json("commits")[3]["commit"], "commit4");
    }

    void anArchiveAmongEntryFilesDoesNotSplitTheirRun()
    {
        const Outcome outcome = withResults("cd results; mv entries/commit1/rep1 r; first=$(ls r | head -1); "
                                            "tar cf \"r/$first.tar\" base.json; benchlens show r --format json");
        QCOMPARE(outcome.json("runs").toArray().size(), 2);
        QCOMPARE(outcome.json("runs")[0]["benchmarks"].toArray().size(), 8);
    }

    void nestingHasALimit()
    {
        const QString pack = "tar czf 1 results/base.json; zip -q 2.zip 1; tar cf 3 2.zip; tar cf 4 3; ";
        QCOMPARE(withResults(pack + "cat 3 | benchlens show /dev/stdin --format json").json("runs")[0]["name"],
                 "stdin/2.zip/1/results/base.json");
        const Outcome deep = withResults(pack + "benchlens show 4");
        BENCHLENS_STATUS(deep, 2);
        BENCHLENS_CONTAINS(deep.err, "4/3/2.zip/1: archives are nested deeper than the limit of 3");
    }

    void membersHaveALimit()
    {
        const Outcome outcome = shell(Scratch(), "mkdir d; yes d | head -200001 | tar czf a -T -; benchlens show a");
        BENCHLENS_STATUS(outcome, 2);
        BENCHLENS_CONTAINS(outcome.err, "a: the archive has more than the limit of 200,000 members");
    }

    void theExpandedSizeHasALimit()
    {
        const Outcome outcome = shell(Scratch(), "truncate -s 60M z; tar -cf - z | zstd -q > one; "
                                                 "for i in $(seq 70); do cat one; done > a; benchlens show a");
        BENCHLENS_STATUS(outcome, 2);
        BENCHLENS_CONTAINS(outcome.err, "a: the archive expands past the limit of 4 GiB");
    }

    void aCutOffArchiveKeepsItsWholeFilesAndFailsACheck()
    {
        for (const QString pack : {"tar cf a.x", "tar czf a.x", "zip -q a.x"}) {
            const QString cut =
                "cd results; seq 200000 > z.txt; " + pack + " base.json z.txt; truncate -s -40000 a.x; ";
            const Outcome shown = withResults(cut + "benchlens show a.x --format json");
            QCOMPARE(shown.json("runs").toArray().size(), 1);
            BENCHLENS_CONTAINS(shown.err, "a.x: the archive is cut off");
            QCOMPARE(withResults(cut + "benchlens compare base.json a.x --check").status, 2);
        }
    }

    void aChangedDigitIsNeverShown()
    {
        const Scratch scratch;
        scratch.write("run", "entries { entry { name: 'a' wall_time: 1234 } }");
        // The trailer of the original behind the data of the changed one, which only the checksum can tell.
        const Outcome gzip = shell(scratch, "tar cf t run; sed s/1234/9234/ t | gzip | head -c -8 > a; "
                                            "gzip < t | tail -c 8 >> a; benchlens show a");
        BENCHLENS_STATUS(gzip, 2);
        BENCHLENS_CONTAINS(gzip.err, "a: the compressed data is damaged");
        const Outcome zip = shell(scratch, "zip -q0 z.zip run; sed -i s/1234/9234/ z.zip; benchlens show z.zip");
        BENCHLENS_STATUS(zip, 2);
        BENCHLENS_CONTAINS(zip.err, "z.zip/run: cannot be read: .*CRC"_re);
    }

    void whatCannotBeReadInAnArchiveFailsACheck()
    {
        for (const QString pack : {"zip -q a.x base.json; zip -qP word a.x change.json",
                                   "ln -s /elsewhere new.json; tar cf a.x base.json new.json"}) {
            const Outcome outcome = withResults("cd results; " + pack + "; benchlens compare base.json a.x --check");
            BENCHLENS_STATUS(outcome, 2);
            BENCHLENS_CONTAINS(outcome.err, "error: a.x/(change|new).json"_re);
        }
        QCOMPARE(
            withResults(
                "cd results; ln -s base.json latest; tar cf a base.json latest; benchlens compare base.json a --check")
                .status,
            0);
    }

    void anArchiveWithoutResultsIsPassedOverWhole()
    {
        const Outcome outcome = withResults("mkdir d; cp results/base.json d; touch py.typed; zip -q d/w.whl py.typed; "
                                            "benchlens compare results/base.json d --check");
        BENCHLENS_STATUS(outcome, 0);
        BENCHLENS_CONTAINS(outcome.err, "note:   d/w.whl\n");
    }

    void aNameThatIsNotUtf8FailsACheckInAFolderAndIsReadInAnArchive()
    {
        for (const QString name : {R"($'caf\xe9.json')", R"($'caf\xe9/a.json')"}) {
            const QString prepare =
                R"(mkdir -p d/$'caf\xe9'; cp results/base.json d; cp results/change.json d/)" + name + "; ";
            const Outcome folder = withResults(prepare + "benchlens compare results/base.json d --check");
            BENCHLENS_STATUS(folder, 2);
            BENCHLENS_CONTAINS(folder.err, "d/caf%E9: its name is not UTF-8");
            QCOMPARE(withResults(prepare + "tar cf a d; benchlens show a --format json").json("runs").toArray().size(),
                     2);
        }
    }

    void theKokkosArchiveOpensAsItIs()
    {
        BENCHLENS_NEEDS_CORPUS();
        const QString archive = corpusPath("public/histories/kokkos-2023-01-to-2025-03.tar.xz");
        const Scratch scratch;
        const Outcome packed = shell(scratch, "benchlens history '" + archive + "'");
        BENCHLENS_STATUS(packed, 0);
        BENCHLENS_CONTAINS(packed.out, "1,255 commits");
        QCOMPARE(packed.out, shell(scratch, "tar xf '" + archive + "'; benchlens history kokkos").out);
    }
};

BENCHLENS_SUITE(ArchivesTest)
#include "archives_test.moc"
