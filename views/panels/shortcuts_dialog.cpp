#include "panels/shortcuts_dialog.h"

#include "base/text.h"
#include "widgets/controls.h"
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
    lines.insert(lines.end(), {{Tr::tr("Copy the selected rows"), "Ctrl+C"},
                               {Tr::tr("Clear the selection"), "Esc"},
                               {Tr::tr("Compare before and after the selected step"), "Return"},
                               {Tr::tr("Triage the selected event"), "Ctrl+T"},
                               {Tr::tr("Note on the selected event or step"), "Ctrl+N"},
                               {Tr::tr("Copy the comparison or event as Markdown"), "Ctrl+M"},
                               {Tr::tr("From the filter to the table"), Tr::tr("Down, Return")},
                               {Tr::tr("Zoom a chart"), Tr::tr("Wheel, + and -")},
                               {Tr::tr("Pan a chart"), Tr::tr("Drag, Left and Right")},
                               {Tr::tr("Show the whole chart"), Tr::tr("Double click, Home")}});
    const ItemAccess of(std::move(lines));
    QDialog dialog(menus.window());
    dialog.setWindowTitle(Tr::tr("Shortcuts"));
    auto* table = new TableView(Tr::tr("Shortcuts"));
    table->setTable({of.count(), {{Tr::tr("Action"), of(&Line::first)}, {Tr::tr("Keys"), of(&Line::second)}}});
    QDialogButtonBox* buttons = closeButton(dialog);
    auto* layout = new QVBoxLayout(&dialog);
    layout->addWidget(table);
    layout->addWidget(buttons);
    buttons->setFocus();
    dialog.resize(540, 640);
    dialog.exec();
}

} // namespace benchlens
