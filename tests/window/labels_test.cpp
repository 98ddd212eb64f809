#include "support/files.h"
#include "support/suites.h"
#include "window/user.h"

#include <QAbstractButton>
#include <QApplication>
#include <QLabel>
#include <QMenuBar>
#include <QSettings>
#include <QTest>
#include <QTranslator>

using namespace benchlens;
using namespace benchlens::test;

namespace {

class MarkingTranslator : public QTranslator
{
public:
    bool isEmpty() const override { return false; }
    QString translate(const char* context, const char* text, const char* /*hint*/, int /*count*/) const override
    {
        return QByteArrayView(context) != "Tr" ? QString() : u'«' + QString(text);
    }
};

} // namespace

class LabelsTest : public QObject
{
    Q_OBJECT

private slots:
    void noLabelTakesANameForMarkup()
    {
        const Scratch scratch;
        const QByteArray run = "name: '<img src=x>' entries { entry { name: '<img src=x>' wall_time: @ } } "
                               "machine_configuration { cpu_info { cpu_governor: '<img src=x>@' } }\n";
        User user({scratch.write("<img src=x>", QByteArray(run).replace('@', '1')),
                   scratch.write("b", QByteArray(run).replace('@', '2'))});
        user.clickRow("Comparison", "<img src=x>");
        BENCHLENS_CONTAINS(user.details(), "<img src=x>");
        for (const char* keys : {"Ctrl+1", "Ctrl+3", "Ctrl+4"})
            user.press(QKeySequence(keys));
        QTRY_COMPARE(user.cell("Machines", "cpu.governor", "b"), "<img src=x>2");
        for (const QWidget* widget : user.window().findChildren<QWidget*>()) {
            const auto* label = qobject_cast<const QLabel*>(widget);
            QVERIFY(!label || label->textFormat() == Qt::PlainText || !label->text().contains("<img"));
            QVERIFY(!widget->toolTip().contains("<img"));
        }
    }

    void everyControlHasANameThatCanBeTranslated()
    {
        QSettings().remove("recent");
        MarkingTranslator translator;
        QApplication::installTranslator(&translator);
        User user({});
        for (const QWidget* widget : user.window().findChildren<QWidget*>()) {
            const auto* button = qobject_cast<const QAbstractButton*>(widget);
            const bool isPart = widget->objectName().startsWith("qt_") || widget->parent()->inherits("QTabBar") ||
                                widget->focusPolicy() == Qt::NoFocus;
            const bool needsName = widget->inherits("QComboBox") || widget->inherits("QLineEdit") ||
                                   widget->inherits("QAbstractSpinBox") || widget->inherits("QTreeView") ||
                                   widget->inherits("QTableView");
            const QString name =
                widget->accessibleName().isEmpty() && button ? button->text() : widget->accessibleName();
            QVERIFY2(isPart || !(needsName || button) || name.contains(u'«') || name.endsWith("tol") ||
                         (button && name.isEmpty() && !button->isVisible()),
                     qPrintable(widget->metaObject()->className() + name + widget->toolTip()));
        }
        for (const QAction* menu : user.window().menuBar()->actions()) {
            for (const QAction* action : menu->menu()->actions())
                QVERIFY2(action->isSeparator() || action->text().contains(u'«'), qPrintable(action->text()));
        }
    }
};

BENCHLENS_SUITE(LabelsTest)
#include "labels_test.moc"
