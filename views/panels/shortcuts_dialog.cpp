#include "panels/shortcuts_dialog.h"

#include "base/text.h"
#include "widgets/table_view.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QMenuBar>
#include <QVBoxLayout>

namespace benchlens {

void showShortcuts(QMenuBar& menus)
{
    using Line = std::pair<QString, QString>;
    std::vector<Line> lines;
    for (const QAction* menu : menus.actions()) {
        for (const QAction* action : menu->menu()->actions()) {
            if (!action->shortcut().isEmpty())
                lines.emplace_back(QString(menu->text() + " > " + action->text()).remove(u'&').remove(u'…'),
                                   action->shortcut().toString(QKeySequence::NativeText));
        }
    }
    lines.insert(lines.end(), {{phrase("Copy the selected rows"), "Ctrl+C"},
                               {phrase("Clear the selection"), "Esc"},
                               {phrase("Compare across the selected step"), "Return"},
                               {phrase("Note on the selected step"), "Ctrl+N"},
                               {phrase("Copy the comparison as Markdown"), "Ctrl+M"},
                               {phrase("From the filter to the table"), phrase("Down, Return")},
                               {phrase("Zoom a chart"), phrase("Wheel, + and -")},
                               {phrase("Pan a chart"), phrase("Drag, Left and Right")},
                               {phrase("Show the whole chart"), phrase("Double click, Home")}});
    const ItemAccess of(std::move(lines));
    QDialog dialog(menus.window());
    dialog.setWindowTitle(phrase("Shortcuts"));
    auto* table = new TableView(phrase("Shortcuts"));
    table->setTable({of.count(), {{phrase("Action"), of(&Line::first)}, {phrase("Keys"), of(&Line::second)}}});
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    auto* layout = new QVBoxLayout(&dialog);
    layout->addWidget(table);
    layout->addWidget(buttons);
    buttons->setFocus();
    dialog.resize(440, 640);
    dialog.exec();
}

} // namespace benchlens
