#include "formats/content_reading.h"
#include "formats/reader.h"
#include "formats/readings.h"
#include "sources/files/companions.h"
#include "support/suites.h"

#include <QTest>

using namespace benchlens;
using namespace benchlens::test;

namespace {

bool givesResults(const std::optional<Reading>& reading)
{
    return reading && !reading->runs.empty() && !reading->isForeign;
}

} // namespace

class RegistryTest : public QObject
{
    Q_OBJECT
private slots:
    /// So that the order in which readers are asked decides as little as possible.
    void noFixtureIsReadByTwoReaders()
    {
        QSet<QString> kindsSeen;
        const QStringList corpus = QFileInfo::exists(corpusPath()) ? filesBelow(corpusPath("public")) : QStringList();
        for (const QString& path : filesBelow(dataPath({})) + corpus) {
            QStringList kinds;
            const auto offerToAll = [&](Content content) {
                content.setLocation(path, openCompanion);
                const Evidence evidence(content);
                for (const Reader* reader : readers()) {
                    std::ignore = problemIn([&] {
                        if (reader->recognises(evidence) && givesResults(reader->read(content, {})))
                            kinds.append(reader->kind());
                    });
                }
            };
            if (QFileInfo(path).size() < 1 << 20)
                std::ignore = tryContent([&] { return Content(contentOf(path).toStdString()); }, offerToAll);
            if (kinds == QStringList{"google-csv", "table"}) // a table too, which is why that reader is asked last
                kinds.removeLast();
            QVERIFY2(kinds.size() < 2, qPrintable(path + ": " + kinds.join(", ")));
            kindsSeen.unite({kinds.begin(), kinds.end()});
        }
        for (const QString& kind : fileKinds())
            QVERIFY2(kindsSeen.contains(kind), qPrintable(kind));
    }

    void evidenceKnowsTheOuterKeys()
    {
        const Content content(R"({"a": [{"b": {"c": 1}}, {"d": "e:"}], "f": {"g": []}})");
        const Evidence evidence(content);
        for (const char* key : {"f.g", "a", "a.b", "a.d", "f"})
            QVERIFY2(evidence.hasKey(key), key);
        QVERIFY(!evidence.hasAnyKey({"b", "c", "a.c", "a.e", "g"}));

        const Content damaged(R"({"a": {{}, "f": {"g": []}})");
        QVERIFY(Evidence(damaged).hasKey("f.g"));
    }

    void jsonLinesAreRuns()
    {
        const QByteArray line = R"({"entries": {"entry": [{"name": "a", "wallTime": 1}]}})" + QByteArray("\n");
        const Reading whole = readingOf(line + QByteArray(line).replace("1", "2"));
        QCOMPARE(problemsOf(whole), "");
        QCOMPARE(samplesOf(whole.runs.at(1), "a"), Samples{2});

        const QByteArray other = report(R"({"name": "b", "real_time": 1})").simplified() + "\n";
        QCOMPARE(readingOf(other + line).runs.size(), 2U);

        const Reading cut = readingOf(line + line.left(40));
        QCOMPARE(cut.runs.size(), 1U);
        QCOMPARE(cut.problems.at(0).kind, Problem::Kind::Incomplete);
        QCOMPARE(cut.problems.at(0).place.line, 2);
    }
};

BENCHLENS_SUITE(RegistryTest)
#include "registry_test.moc"
