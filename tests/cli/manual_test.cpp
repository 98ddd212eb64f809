#include "cli/program.h"
#include "support/suites.h"

#include <QDir>
#include <QTest>

using namespace benchlens::test;

namespace {

QString projectPath(const QString& path)
{
    return dataPath("../../" + path);
}

/// Every file that the examples name.
void layOutExamples(const Scratch& scratch)
{
    const QString examples = projectPath("resources/examples");
    const Outcome outcome = shell(scratch, QString(R"(set -e
        cp -r '%1'/{before,after,autotune/host*} .
        cp -r before main; cp -r after branch; cp -r '%1'/history results
        cp '%1'/tensors/generated_output.json output.pb; cp '%1'/tensors/generated_reference.json expected.pb
        mkdir old new; ln -s /bin/true old/bench; ln -s /bin/true new/bench
        git init -q project; git -C project -c user.name=test -c user.email=test@example.com commit -q --allow-empty -m start)")
                                               .arg(examples));
    QVERIFY2(outcome.status == 0, qPrintable(outcome.err));
    scratch.write("release.benchlens", R"({"format": "benchlens-workspace", "format_version": 1,
                                           "sources": [{"paths": ["before", "after"]}]})");
}

} // namespace

class ManualTest : public QObject
{
    Q_OBJECT

private slots:
    void theExamplesRun()
    {
        const Scratch scratch;
        layOutExamples(scratch);
        int count = 0;
        for (const char* page :
             {"README.md", "docs/ci.md", "docs/export.md", "docs/tensors.md", "docs/workspaces.md"}) {
            for (const QString& line :
                 QString(contentOf(projectPath(page))).split(u'\n').filter(QRegularExpression("^benchlens "))) {
                // Short, since the probe would otherwise sample for ten seconds.
                const Outcome outcome =
                    shell(scratch, QString(line).replace("benchlens run", "benchlens run --budget 1"));
                if (line.contains("# the window"))
                    BENCHLENS_CONTAINS(outcome.err, "there is no display");
                else
                    QVERIFY2(outcome.status == 0 || (outcome.status % 2 == 1 && line.contains("check")),
                             qPrintable(line + outcome.err));
                ++count;
            }
        }
        QVERIFY(count > 15);
    }

    /// A block marked `sh` runs among the examples, and the `text` block after it is what it prints.
    void commandsPrintWhatThePagesShow()
    {
        static const QRegularExpression block("```sh\n(.*?)\n```\n(?:\n```text\n(.*?)\n```\n)?",
                                              QRegularExpression::DotMatchesEverythingOption);
        int count = 0;
        for (const QFileInfo& page : QDir(projectPath("docs")).entryInfoList({"*.md"})) {
            const Scratch scratch;
            shell(scratch, "cp -r '" + projectPath("resources/examples") + "'/* .");
            for (const auto& found : block.globalMatch(QString(contentOf(page.filePath())))) {
                const Outcome outcome = shell(scratch, found.captured(1));
                QVERIFY2(outcome.out.trimmed() == found.captured(2).trimmed(),
                         qPrintable(page.fileName() + ": " + found.captured(1) + u'\n' + outcome.out));
                QCOMPARE(outcome.status, found.captured(1).section("# exits with ", 1).toInt());
                ++count;
            }
        }
        QVERIFY(count > 20);
    }

    void everyLinkLeadsSomewhere()
    {
        for (const QFileInfo& page :
             QDir(projectPath("docs")).entryInfoList({"*.md"}) + QList{QFileInfo(projectPath("README.md"))}) {
            for (const auto& link :
                 QRegularExpression(R"(\]\(([^)#]*)#?([^)]*)\))").globalMatch(QString(contentOf(page.filePath())))) {
                const QString target =
                    link.captured(1).isEmpty() ? page.filePath() : page.dir().filePath(link.captured(1));
                QVERIFY2(QFileInfo::exists(target), qPrintable(target));
                const QString heading = "# " + link.captured(2).replace(u'-', u' ') + u'\n';
                QVERIFY2(link.captured(2).isEmpty() ||
                             QString(contentOf(target)).contains(heading, Qt::CaseInsensitive),
                         qPrintable(link.captured()));
            }
        }
    }
};

BENCHLENS_SUITE(ManualTest)
#include "manual_test.moc"
