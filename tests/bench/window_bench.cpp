// The window's part of the benchmarks; speed.py gives it its inputs and sets what it prints beside the targets.

#include "charts/chart_view.h"
#include "items/text_search.h"
#include "pages/page.h"
#include "sources/files/output_file.h"
#include "widgets/table_view.h"
#include "window/main_window.h"

#include <QApplication>
#include <QDialog>
#include <QElapsedTimer>
#include <QJsonDocument>
#include <QLineEdit>
#include <QSortFilterProxyModel>
#include <QStatusBar>
#include <QTest>
#include <QThreadPool>
#include <QToolButton>

#include <ctime>
#include <random>

using namespace benchlens;

namespace {

double secondsOf(const auto& work)
{
    QElapsedTimer clock;
    clock.start();
    work();
    return static_cast<double>(clock.nsecsElapsed()) / 1e9;
}

/// Runs the event loop until the condition holds, and gives the longest time between two of its turns.
double longestStallUntil(auto isDone)
{
    QEventLoop loop;
    QTimer beat;
    QElapsedTimer sinceBeat;
    qint64 longest = 0;
    QObject::connect(&beat, &QTimer::timeout, &loop, [&] {
        longest = std::max(longest, sinceBeat.restart());
        if (isDone())
            loop.quit();
    });
    sinceBeat.start();
    beat.start(1);
    loop.exec();
    return static_cast<double>(longest) / 1000;
}

double longestStallUntilCalm(const Page& page)
{
    return longestStallUntil([&, calm = QDeadlineTimer(500)]() mutable {
        if (page.isBusy())
            calm.setRemainingTime(500);
        return calm.hasExpired();
    });
}

int rowsIn(const MainWindow& window, const char* table)
{
    return window.findChild<TableView*>(table)->tableModel().table().rowCount;
}

QJsonObject firstPaint(bool awaitsComparison)
{
    MainWindow window;
    window.show();
    window.openExamples();
    longestStallUntil([&] { return !awaitsComparison || rowsIn(window, "Comparison") > 0; });
    window.repaint();
    std::_Exit(0); // as the empty window does, so that only the start is timed
}

QJsonObject firstRowsOf(const QString& path, const QString& table)
{
    MainWindow window;
    window.show();
    window.open({path});
    longestStallUntil([&] { return rowsIn(window, qPrintable(table)) > 0; });
    window.repaint();
    std::_Exit(0);
}

QJsonObject loading(const QString& folder)
{
    MainWindow window;
    window.show();
    QTest::qWait(300);
    double stall = 0;
    window.open({folder});
    const double first = secondsOf([&] { stall = longestStallUntil([&] { return rowsIn(window, "Results") > 0; }); });
    const double rest =
        secondsOf([&] { stall = std::max(stall, longestStallUntil([&] { return rowsIn(window, "History") > 0; })); });
    stall = std::max(stall, longestStallUntil([end = QDeadlineTimer(500)] { return end.hasExpired(); }));

    MainWindow second;
    second.show();
    second.open({folder});
    longestStallUntil([&] { return rowsIn(second, "Runs") > 0; });
    const double cancel = secondsOf([&] {
        second.statusBar()->findChild<QToolButton*>("cancel")->click();
        jobPool()->waitForDone();
    });
    return {{"stall", stall}, {"first", first}, {"all", first + rest}, {"cancel", cancel}};
}

/// The CPU time that it takes to notice and take in one new file, while that many are open.
QJsonObject watching(const QString& folder)
{
    MainWindow window;
    window.show();
    window.open({folder});
    longestStallUntil([&] { return rowsIn(window, "History") > 0; });
    const QByteArray run = R"({"entries": {"entry": [{"name": "new", "wallTime": 1}]}, "startTime": "1900000000"})";
    constexpr int arrivals = 3;
    double stall = 0;
    const std::clock_t start = std::clock();
    for (int number = 0; number < arrivals; ++number) {
        const int before = rowsIn(window, "Runs");
        saveFile(folder + QString("/new%1").arg(number), run, {});
        stall = std::max(stall, longestStallUntil([&] {
                             return rowsIn(window, "Runs") > before && jobPool()->activeThreadCount() == 0;
                         }));
    }
    return {{"seconds", static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / arrivals}, {"stall", stall}};
}

/// The longest stall while a page opens, and answers again for each item of one of its lists.
QJsonObject choosing(const QString& pageName, const QString& listName, const QStringList& paths)
{
    MainWindow window;
    window.show();
    window.open(paths);
    const double loadStall =
        longestStallUntil([&] { return rowsIn(window, "Comparison") + rowsIn(window, "Autotune") > 0; });
    auto* page = window.findChild<Page*>(pageName);
    const auto stallOf = [&](const auto& act) {
        QTest::qWait(500);
        QTimer::singleShot(5, page, act);
        return longestStallUntilCalm(*page);
    };
    QJsonObject found{
        {"loading", loadStall},
        {"opening", stallOf([&] { window.centralWidget()->findChild<QTabWidget*>()->setCurrentWidget(page); })}};
    for (const QString& name : listName.split(u',')) {
        auto* list = page->findChild<QComboBox*>(name);
        for (int step = 0; step < list->count(); ++step) {
            const int item = (list->currentIndex() + 1) % list->count();
            found[list->itemText(item)] = stallOf([&] { list->setCurrentIndex(item); });
        }
    }
    found["rows"] = rowsIn(window, "Pivot");
    return found;
}

/// The longest stall while a history loads, and then while each page opens on it.
QJsonObject visiting(const QString& path)
{
    MainWindow window;
    window.show();
    QTest::qWait(300);
    window.open({path});
    QJsonObject found{{"loading", longestStallUntil([&] { return rowsIn(window, "History") > 0; })}};
    for (Page* page : window.findChildren<Page*>()) {
        QTimer::singleShot(5, page, [&] { window.centralWidget()->findChild<QTabWidget*>()->setCurrentWidget(page); });
        found[page->objectName()] = longestStallUntilCalm(*page);
    }
    return found;
}

/// How often a job in the window, which shows its results as it goes, flags a command against itself.
QJsonObject jobsAgainstThemselves(const QString& command, const QString& folder)
{
    MainWindow window;
    window.show();
    constexpr int trials = 40;
    int flagged = 0;
    int updates = 0;
    auto* table = window.findChild<TableView*>("Comparison");
    QObject::connect(table, &TableView::selectedRowsChanged, table, [&] { ++updates; });
    for (int trial = 1; trial <= trials; ++trial) {
        QTimer::singleShot(200, &window, [&] {
            auto* dialog = window.findChild<QDialog*>();
            dialog->findChild<QComboBox*>("compared")->setCurrentIndex(1);
            for (const auto& [field, text] : {std::pair("command", command), {"baseline", command}, {"folder", folder}})
                dialog->findChild<QLineEdit*>(field)->setText(text);
            dialog->accept();
        });
        const QList<QAction*> actions = window.findChildren<QAction*>();
        (*std::ranges::find(actions, QKeySequence("Ctrl+R"), &QAction::shortcut))->trigger();
        // By a timer that seldom fires, since the window must rest while the commands run.
        while (window.findChild<TableView*>("Jobs")->tableModel().table().columns[2].text(0) != "done")
            QTest::qWait(500);
        for (const char* verdict : {"worse", "better"})
            flagged += window.findChild<QToolButton*>(verdict)->isHidden() ? 0 : 1;
    }
    return {{"trials", trials}, {"flagged", flagged}, {"updates", updates}};
}

QJsonObject sorting()
{
    using Row = std::pair<QString, double>;
    std::mt19937 dice(1);
    std::vector<Row> rows(100'000);
    for (Row& row : rows)
        row = {QString("BM_Family%1/%2").arg(dice() % 10'000).arg(dice() % 4096), static_cast<double>(dice())};
    const ItemAccess of(std::move(rows));
    const Table table{
        of.count(),
        {{"name", of(&Row::first)},
         {"value", of([](const Row& row) { return formatValue(row.second, Unit::none()); }), of(&Row::second)}}};

    // The baseline gets plain values, which is the best case for it.
    class PlainModel : public QAbstractTableModel
    {
    public:
        explicit PlainModel(const std::vector<Row>& rows)
            : m_rows(rows)
        {
        }
        int rowCount(const QModelIndex& /*parent*/) const override { return static_cast<int>(m_rows.size()); }
        int columnCount(const QModelIndex& /*parent*/) const override { return 2; }
        QVariant data(const QModelIndex& index, int /*role*/) const override
        {
            return index.column() == 0 ? QVariant(m_rows[index.row()].first) : QVariant(m_rows[index.row()].second);
        }

    private:
        const std::vector<Row>& m_rows;
    } plain(of.items());

    QJsonObject ratios;
    const auto race = [&](const char* name, const auto& ours, const auto& theirs) {
        std::array<double, 5> each{};
        for (double& ratio : each) {
            TableModel model;
            model.setTable(table);
            QSortFilterProxyModel proxy;
            proxy.setSourceModel(&plain);
            proxy.rowCount();
            ratio = secondsOf([&] { theirs(proxy); }) / secondsOf([&] { ours(model); });
        }
        std::ranges::sort(each);
        ratios[name] = each[2];
    };
    for (const auto& [name, column] : {std::pair("sort by name", 0), {"sort by number", 1}}) {
        const auto sort = [column = column](QAbstractItemModel& model) { model.sort(column, Qt::AscendingOrder); };
        race(name, sort, sort);
    }
    for (const auto& [name, text] :
         {std::pair("filter by plain text", "family12"), {"filter by regular expression", "family12.*6$"}}) {
        race(
            name, [text = text](TableModel& model) { model.setFilter(text); },
            [text = text](QSortFilterProxyModel& proxy) { proxy.setFilterRegularExpression(searchPattern(text)); });
    }
    return ratios;
}

QJsonObject panning()
{
    std::mt19937 dice(1);
    std::lognormal_distribution noise(0.0, 0.02);
    Chart chart;
    for (int series = 0; series < 50; ++series) {
        ChartSeries& line = chart.series.emplace_back(
            ChartSeries{ChartSeries::Kind::Line, QString::number(series), {.colour = series}});
        for (int point = 0; point < 10'000; ++point)
            line.points.push_back({static_cast<double>(point), (10 + series) * noise(dice)});
    }
    ChartView view;
    view.resize(760, 400);
    view.show();
    view.setSource([chart](int) { return chart; });
    QTest::qWait(300);
    constexpr int frames = 100;
    const double seconds = secondsOf([&] {
        for (int frame = 0; frame < frames; ++frame) {
            view.zoomTo({frame * 30.0, 10'000 - frame * 69.0});
            QApplication::processEvents();
            view.repaint();
        }
    });
    return {{"frames", frames / seconds}};
}

} // namespace

int main(int argc, char** argv)
{
    const QApplication application(argc, argv);
    const QStringList operands = QApplication::arguments().mid(2);
    const std::map<QString, std::function<QJsonObject()>> works = {
        {"paint", [] { return firstPaint(false); }},
        {"compare", [] { return firstPaint(true); }},
        {"open", [&] { return firstRowsOf(operands.value(0), operands.value(1)); }},
        {"load", [&] { return loading(operands.value(0)); }},
        {"watch", [&] { return watching(operands.value(0)); }},
        {"pivot", [&] { return choosing("explore", "chart", operands); }},
        {"autotune", [&] { return choosing("autotune", "chart,mode", operands); }},
        {"jobs", [&] { return jobsAgainstThemselves(operands.value(0), operands.value(1)); }},
        {"pages", [&] { return visiting(operands.value(0)); }},
        {"sort", sorting},
        {"pan", panning}};
    const QJsonObject found = works.at(QApplication::arguments().value(1))();
    std::puts(QJsonDocument(found).toJson().constData());
}
