#include "panels/conflicts_dialog.h"

#include "base/text.h"

#include <QButtonGroup>
#include <QDialog>
#include <QDialogButtonBox>
#include <QGridLayout>
#include <QLabel>
#include <QRadioButton>
#include <QScrollArea>

namespace benchlens {
namespace {

QLabel* wrappedLabel(const QString& text)
{
    auto* label = new QLabel(text.isEmpty() ? Tr::tr("(none)") : printable(text));
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    return label;
}

/// The ids of its buttons are resolutions.
QButtonGroup* addQuestion(QGridLayout& grid, const WorkConflict& conflict)
{
    QLabel* subject = wrappedLabel(conflict.subject);
    QFont bold = subject->font();
    bold.setBold(true);
    subject->setFont(bold);
    subject->setContentsMargins(0, grid.isEmpty() ? 0 : 10, 0, 0);
    grid.addWidget(subject, grid.rowCount(), 0, 1, 2);

    auto* choices = new QButtonGroup(&grid);
    const auto offer = [&](Resolution resolution, const QString& title) {
        auto* button = new QRadioButton(title);
        choices->addButton(button, static_cast<int>(resolution));
        grid.addWidget(button, grid.rowCount(), 0, Qt::AlignTop);
        button->setChecked(true); // so the last one stays checked
    };
    offer(Resolution::Theirs, Tr::tr("The saved one:"));
    grid.addWidget(wrappedLabel(conflict.theirs), grid.rowCount() - 1, 1);
    offer(Resolution::Mine, Tr::tr("This window's:"));
    grid.addWidget(wrappedLabel(conflict.mine), grid.rowCount() - 1, 1);
    if (conflict.canKeepBoth)
        offer(Resolution::Both, Tr::tr("Both"));
    return choices;
}

} // namespace

std::optional<Resolutions> askAboutConflicts(QWidget* parent, const std::vector<WorkConflict>& conflicts)
{
    QDialog dialog(parent);
    dialog.setWindowTitle(Tr::tr("Changed elsewhere too"));
    dialog.resize(620, std::min(520, 150 + 115 * static_cast<int>(conflicts.size())));
    auto* list = new QWidget;
    auto* grid = new QGridLayout(list);
    grid->setColumnStretch(1, 1);
    QHash<QString, const QButtonGroup*> questions;
    for (const WorkConflict& conflict : conflicts)
        questions.insert(conflict.id, addQuestion(*grid, conflict));
    grid->setRowStretch(grid->rowCount(), 1);
    auto* area = new QScrollArea;
    area->setFocusPolicy(Qt::NoFocus);
    area->setWidget(list);
    area->setWidgetResizable(true);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Save | QDialogButtonBox::Cancel);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    auto* column = new QVBoxLayout(&dialog);
    column->addWidget(wrappedLabel(Tr::tr("Other changes were saved while you worked. Those and yours will be merged, "
                                          "but both have changed these. Choose what to keep.")));
    column->addWidget(area, 1);
    column->addWidget(buttons);
    if (dialog.exec() != QDialog::Accepted)
        return std::nullopt;

    Resolutions resolutions;
    for (const auto& [id, choices] : questions.asKeyValueRange())
        resolutions.insert(id, static_cast<Resolution>(choices->checkedId()));
    return resolutions;
}

} // namespace benchlens
