#pragma once

#include "charts/chart_view.h"
#include "widgets/table_view.h"
#include "window/main_window.h"

#include <functional>

namespace benchlens::test {

/// Those that Tab reaches, and for which a screen reader has no name.
QStringList namelessControlsIn(const QWidget& window);

/// Works a window with clicks and keys, and reads what it shows.
class User
{
public:
    explicit User(const QStringList& paths);
    /// Fails the test if a dialog that it waited for never opened.
    ~User();

    MainWindow& window() { return m_window; }
    QString page() const;
    TableView& table(const QString& name) const;
    ChartView& chartView() const;
    const Chart& chart() const { return chartView().chart(); }
    QString details() const;
    /// The text of every label that can be seen.
    QString labels() const;

    /// A column's cells from top to bottom, by its title.
    QStringList column(const QString& tableName, const QString& title) const;
    QString cell(const QString& tableName, const QString& rowName, const QString& title) const;

    void press(const QKeySequence& keys);
    void click(const QString& buttonText);
    /// Waits for the row to appear.
    void clickRow(const QString& tableName, const QString& rowName, Qt::KeyboardModifiers modifiers = {}) const;
    void clickHeader(const QString& tableName, int section) const;
    /// Picks an item of whichever visible combo box has it.
    void choose(const QString& item);
    /// Switches the History page from events to steps, once it is shown.
    void listSteps();
    /// With the dialog's first choices.
    void exportReport(const QString& path);
    static void type(const QString& text);
    /// Runs once a dialog of that class is open.
    static void inDialog(const char* className, const std::function<void(QWidget*)>& act);
    /// Likewise: replaces the text in its focused field, and presses Return.
    static void typeAndAccept(const char* dialogClass, const QString& text);

private:
    QWidget& currentPage() const;

    MainWindow m_window;
};

} // namespace benchlens::test
