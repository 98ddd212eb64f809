#include "window/user.h"

#include "keyboard_navigation.h"
#include "pages/page.h"

#include <QAbstractButton>
#include <QAccessible>
#include <QApplication>
#include <QComboBox>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QTest>
#include <QTextBrowser>
#include <QTimer>

namespace benchlens::test {
namespace {

constexpr const char* waitName = "waits for a dialog";

template <class Widget>
Widget* visibleChild(const QWidget& parent, const std::function<bool(Widget*)>& condition)
{
    for (Widget* child : parent.findChildren<Widget*>()) {
        if (child->isVisible() && condition(child))
            return child;
    }
    return nullptr;
}

int rowNamed(const TableView& view, const QString& name)
{
    for (const int row : view.tableModel().shownRows()) {
        if (view.tableModel().table().nameOf(row) == name)
            return row;
    }
    return -1;
}

QString cellText(const TableView& view, int row, const QString& title)
{
    const std::vector<Column>& columns = view.tableModel().table().columns;
    const auto column = std::ranges::find(columns, title, &Column::title);
    return column == columns.end()
               ? QString()
               : view.tableModel().indexOf(row, static_cast<int>(column - columns.begin())).data().toString();
}

} // namespace

User::User(const QStringList& paths)
{
    m_window.show();
    m_window.activateWindow();
    QVERIFY(QTest::qWaitForWindowActive(&m_window));
    m_window.open(paths);
}

User::~User()
{
    const QList<QTimer*> waits = QApplication::instance()->findChildren<QTimer*>(waitName);
    const bool isStillWaiting = std::ranges::any_of(waits, &QTimer::isActive);
    qDeleteAll(waits); // or they would act in the next test
    QVERIFY2(!isStillWaiting, "an expected dialog never opened");
}

QWidget& User::currentPage() const
{
    return *m_window.centralWidget()->findChild<QTabWidget*>()->currentWidget();
}

QString User::page() const
{
    const auto* pages = m_window.centralWidget()->findChild<QTabWidget*>();
    return pages->isVisible() ? pages->tabText(pages->currentIndex()) : QString();
}

TableView& User::table(const QString& name) const
{
    return *m_window.findChild<TableView*>(name);
}

ChartView& User::chartView() const
{
    return *currentPage().findChild<ChartView*>();
}

QString User::details() const
{
    return m_window.findChild<QTextBrowser*>()->toPlainText();
}

QString User::labels() const
{
    QString text;
    for (const QLabel* label : m_window.findChildren<QLabel*>())
        text += label->isVisible() ? label->text() + u'\n' : QString();
    return text;
}

QStringList User::column(const QString& tableName, const QString& title) const
{
    QStringList texts;
    for (const int row : table(tableName).tableModel().shownRows())
        texts.append(cellText(table(tableName), row, title));
    return texts;
}

QString User::cell(const QString& tableName, const QString& rowName, const QString& title) const
{
    return cellText(table(tableName), rowNamed(table(tableName), rowName), title);
}

void User::press(const QKeySequence& keys)
{
    m_window.activateWindow();
    QVERIFY(QTest::qWaitForWindowActive(&m_window));
    QTest::keySequence(m_window.focusWidget() ? m_window.focusWidget() : &m_window, keys);
}

void User::click(const QString& buttonText)
{
    const auto button = [&] {
        return visibleChild<QAbstractButton>(
            m_window, [&](QAbstractButton* each) { return each->text() == buttonText && each->isEnabled(); });
    };
    QTRY_VERIFY2(button(), qPrintable(buttonText));
    QTest::mouseClick(button(), Qt::LeftButton, {}, {8, button()->height() / 2});
}

void User::clickRow(const QString& tableName, const QString& rowName, Qt::KeyboardModifiers modifiers) const
{
    TableView& view = table(tableName);
    QTRY_VERIFY2(rowNamed(view, rowName) >= 0, qPrintable(rowName));
    const QModelIndex index = view.tableModel().indexOf(rowNamed(view, rowName));
    view.scrollTo(index);
    view.setFocus();
    QTest::mouseClick(view.viewport(), Qt::LeftButton, modifiers, view.visualRect(index).center());
}

void User::clickHeader(const QString& tableName, int section) const
{
    const QHeaderView* header = table(tableName).header();
    QTest::mouseClick(header->viewport(), Qt::LeftButton, {},
                      {header->sectionViewportPosition(section) + header->sectionSize(section) / 2, 5});
}

void User::listSteps()
{
    QTRY_COMPARE(page(), "History");
    choose("Steps");
}

void User::choose(const QString& item)
{
    const auto box = [&] {
        return visibleChild<QComboBox>(m_window, [&](QComboBox* each) { return each->findText(item) >= 0; });
    };
    QTRY_VERIFY2(box(), qPrintable(item));
    QComboBox* found = box();
    for (int steps = found->findText(item) - found->currentIndex(); steps != 0; steps += steps > 0 ? -1 : 1)
        QTest::keyClick(found, steps > 0 ? Qt::Key_Down : Qt::Key_Up);
}

void User::exportReport(const QString& path)
{
    typeAndAccept("QFileDialog", path);
    inDialog("benchlens::ReportDialog",
             [](QWidget* dialog) { QTest::keyClick(dialog->focusWidget(), Qt::Key_Return); });
    press(QKeySequence("Ctrl+Shift+R"));
}

void User::type(const QString& text)
{
    QTest::keyClicks(QApplication::focusWidget(), text);
}

QStringList namelessControlsIn(const QWidget& window)
{
    QStringList nameless;
    for (QWidget* control : tabStopsOf(window)) {
        const QAccessibleInterface* reader = QAccessible::queryAccessibleInterface(control);
        // On Linux, Qt gives a combo box's value as its name.
        const bool hasName = qobject_cast<QComboBox*>(control) ? !control->accessibleName().isEmpty() ||
                                                                     !reader->relations(QAccessible::Label).isEmpty()
                                                               : !reader->text(QAccessible::Name).isEmpty();
        if (!hasName && !control->inherits("QTabBar"))
            nameless.append(QString("%1 '%2' in '%3'")
                                .arg(control->metaObject()->className(), control->objectName(), window.windowTitle()));
    }
    return nameless;
}

void User::inDialog(const char* className, const std::function<void(QWidget*)>& act)
{
    auto* timer = new QTimer(QApplication::instance());
    timer->setObjectName(waitName);
    QObject::connect(timer, &QTimer::timeout, timer, [=] {
        QWidget* dialog = QApplication::activeModalWidget();
        if (!dialog || !dialog->inherits(className) || !dialog->isActiveWindow())
            return;
        timer->stop();
        const QStringList nameless = dialog->inherits("QFileDialog") ? QStringList() : namelessControlsIn(*dialog);
        act(dialog);
        QVERIFY2(nameless.isEmpty(), qPrintable(nameless.join(", ")));
    });
    timer->start(20);
}

void User::typeAndAccept(const char* dialogClass, const QString& text)
{
    inDialog(dialogClass, [text](QWidget* dialog) {
        QTest::keySequence(dialog->focusWidget(), QKeySequence::SelectAll);
        qobject_cast<QLineEdit*>(dialog->focusWidget())->insert(text);
        QTest::keyClick(dialog->focusWidget(), Qt::Key_Return);
    });
}

} // namespace benchlens::test
