#include "probe/job_record.h"
#include "support/files.h"
#include "support/suites.h"
#include "window/user.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDir>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QMetaProperty>
#include <QSettings>
#include <QSpinBox>
#include <QTest>

using namespace benchlens;
using namespace benchlens::test;

namespace {

void startJob(User& user, const Scratch& scratch, const QString& command, const QString& baseline = {})
{
    User::inDialog("benchlens::JobDialog", [&](QWidget* dialog) {
        dialog->findChild<QComboBox*>("name")->setCurrentText("mine");
        dialog->findChild<QComboBox*>("compared")->setCurrentIndex(baseline.isEmpty() ? 0 : 1);
        for (const auto& [field, text] : {std::pair("command", command),
                                          {"baseline", baseline},
                                          {"folder", scratch.path("runs")},
                                          {"working_folder", scratch.path()}})
            dialog->findChild<QLineEdit*>(field)->setText(text);
        dialog->findChild<QDoubleSpinBox*>("repetitions")->setValue(5);
        dialog->findChild<QDoubleSpinBox*>("precision")->setValue(0);
        QVERIFY(std::ranges::any_of(dialog->findChildren<QLabel*>(),
                                    [](const QLabel* label) { return label->text().contains(" 5 times"); }));
        dialog->findChild<QCheckBox*>()->setChecked(true);
        QTest::keyClick(dialog->focusWidget(), Qt::Key_Return);
    });
    user.press(QKeySequence("Ctrl+R"));
}

/// Fills in the texts, for what is compared under that key.
void startExperiment(User& user, const QString& compared, const QVariantMap& values)
{
    User::inDialog("benchlens::JobDialog", [&](QWidget* dialog) {
        dialog->findChild<QComboBox*>("name")->setCurrentText("mlp");
        auto* kinds = dialog->findChild<QComboBox*>("compared");
        for (const QString& key : QStringList{"sides", "sweep", "revisions", compared})
            kinds->setCurrentIndex(kinds->findData(key));
        QTRY_COMPARE(dialog->findChild<QWidget*>("sides")->visibleRegion().boundingRect().height() > 60,
                     compared == "sides");
        for (const auto& [key, value] : values.asKeyValueRange()) {
            auto* field = dialog->findChild<QWidget*>(key);
            field->metaObject()->userProperty().write(field, value);
        }
        dialog->findChild<QDoubleSpinBox*>("precision")->setValue(0);
        dialog->findChild<QCheckBox*>()->setChecked(true);
        QCOMPARE(namelessControlsIn(*dialog), QStringList());
        QTest::keyClick(dialog->focusWidget(), Qt::Key_Return);
    });
    user.press(QKeySequence("Ctrl+R"));
}

const QString reportingSpeed = R"(echo "entry { name: 'work' wall_time: $SPEED.00$$ }" > $BENCHMARK_OUT)";

} // namespace

class ProbeFlowsTest : public QObject
{
    Q_OBJECT

private slots:
    void init() { QSettings().remove("finished_jobs"); }

    void aNamedExperimentIsShownAsItRunsAndKeptAfterwards()
    {
        const Scratch scratch;
        const QVariantList sides = {QVariantMap{{"label", "plain"}, {"environment", "SPEED=1 XLA_FLAGS=--a"}},
                                    QVariantMap{{"label", "fused"}, {"environment", "SPEED=2 XLA_FLAGS=--b"}}};
        {
            User user({});
            // It crawls until the test has seen a verdict.
            startExperiment(user, "sides",
                            {{"command", "test -e seen || sleep 0.2; " + reportingSpeed},
                             {"sides", sides},
                             {"repetitions", 60},
                             {"folder", scratch.path("runs")},
                             {"working_folder", scratch.path()}});
            QTRY_COMPARE_WITH_TIMEOUT(user.cell("Comparison", "work", "Verdict"), "worse", 60'000);
            QCOMPARE(user.column("Jobs", "State"), QStringList{"running"});
            scratch.write("seen", "");
            QTRY_COMPARE_WITH_TIMEOUT(user.column("Jobs", "Outcome"), QStringList{"60 runs of each side"}, 60'000);
            QTRY_VERIFY(user.details().contains("fused, 60 runs"));
            QCOMPARE(user.chart().title, "mlp: fused against plain");
            BENCHLENS_CONTAINS(user.labels(), "The experiment varies: env.SPEED (1 → 2)");
            QVERIFY(!user.labels().contains("may affect timings"));
            QVERIFY(QDir(scratch.path("runs")).entryList(QDir::Dirs | QDir::NoDotAndDotDot).at(0).startsWith("mlp-20"));
        }
        User later({});
        later.window().findChild<QWidget*>("ProbeDock")->show();
        QTRY_COMPARE(later.column("Jobs", "Job"), QStringList{"mlp: fused against plain"});
        later.click("Open results");
        QTRY_COMPARE(later.cell("Comparison", "work", "Verdict"), "worse");
        later.click("Repeat");
        QTRY_COMPARE_WITH_TIMEOUT(later.column("Jobs", "State"), (QStringList{"done", "done"}), 60'000);
        QCOMPARE(QDir(scratch.path("runs")).entryList(QDir::Dirs | QDir::NoDotAndDotDot).size(), 2);
    }

    void aSweepOpensOnExploreAndKeepsNoSecret()
    {
        const Scratch scratch;
        User user({});
        startExperiment(user, "sweep",
                        {{"command", reportingSpeed},
                         {"sweep_name", "SPEED"},
                         {"sweep_values", "10, 2, 4"},
                         {"environment", "API_TOKEN=hunter2"},
                         {"repetitions", 3},
                         {"folder", scratch.path("runs")}});
        QTRY_COMPARE_WITH_TIMEOUT(user.column("Jobs", "State"), QStringList{"done"}, 60'000);
        QCOMPARE(user.page(), "Explore");
        QTRY_COMPARE(user.column("Pivot", "SPEED"), (QStringList{"2", "4", "10"}));
        QVERIFY(finishedJobs().at(0).lacksSecrets &&
                !finishedJobs().at(0).form.value("environment").toString().contains("hunter2"));
    }

    void aJobOpensOnCompareAndCanBeRepeated()
    {
        const Scratch scratch;
        User user({});
        const QString reporting = R"(echo "entry { name: 'work' wall_time: %1.0$$ }" > $BENCHMARK_OUT)";
        startJob(user, scratch, reporting.arg(2), reporting.arg(1));
        QTRY_COMPARE_WITH_TIMEOUT(user.cell("Comparison", "work", "Verdict"), "worse", 60'000);
        QCOMPARE(savedJobs().value("mine").value("command"), reporting.arg(2));
        user.click("Run more samples");
        QTRY_VERIFY_WITH_TIMEOUT(user.details().contains("other, 10 runs"), 60'000);

        user.press(QKeySequence("Ctrl+4"));
        user.click("This machine");
        QTRY_VERIFY(!user.column("Machines", "this machine").join(QString()).isEmpty());
    }

    void jobsWaitTheirTurnAndEndWithTheWindow()
    {
        const Scratch scratch;
        {
            User user({});
            for (const QString file : {"first", "second"})
                startJob(user, scratch, "echo $$ > new; mv new " + file + "; sleep 600");
            QTRY_VERIFY_WITH_TIMEOUT(QFile::exists(scratch.path("first")), 60'000);
            QCOMPARE(user.column("Jobs", "State"), (QStringList{"waiting", "running"}));
            user.click("Cancel job");
            QTRY_VERIFY_WITH_TIMEOUT(QFile::exists(scratch.path("second")), 60'000);
            QCOMPARE(user.column("Jobs", "State"), (QStringList{"running", "cancelled"}));
            QVERIFY(!isAlive(scratch.path("first")) && isAlive(scratch.path("second")));

            for (const QMessageBox::StandardButton answer : {QMessageBox::No, QMessageBox::Yes}) {
                User::inDialog("QMessageBox",
                               [=](QWidget* box) { qobject_cast<QMessageBox*>(box)->button(answer)->click(); });
                QCOMPARE(user.window().close(), answer == QMessageBox::Yes);
            }
        }
        QVERIFY(!isAlive(scratch.path("second")));
    }
};

BENCHLENS_SUITE(ProbeFlowsTest)
#include "probe_flows_test.moc"
