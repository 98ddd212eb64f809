#include "pages/revisions_dialog.h"

#include "base/latest_job.h"
#include "base/text.h"
#include "query/revisions.h"
#include "widgets/controls.h"

#include <QDialog>
#include <QFormLayout>
#include <QPushButton>

namespace benchlens {

std::vector<Side> askForRevisions(QWidget* parent, const Runs& runs, const HistoryChoices& choices)
{
    QDialog dialog(parent);
    dialog.setWindowTitle(Tr::tr("Compare revisions"));
    auto* base = new QLineEdit;
    base->setPlaceholderText(Tr::tr("Empty: the commit before it on the main branch"));
    auto* other = new QLineEdit;
    other->setPlaceholderText(Tr::tr("A commit, tag, branch, or range A..B"));
    auto* found = new QComboBox;
    found->setPlaceholderText(Tr::tr("The matching runs will appear here"));
    found->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    auto* notes = new QLabel(choices.repository.isEmpty()
                                 ? Tr::tr("Tags and merge bases need a repository: choose it on the History page.")
                                 : QString());
    notes->setTextFormat(Qt::PlainText);
    notes->setWordWrap(true);
    notes->setAlignment(Qt::AlignTop);
    notes->setMinimumHeight(3 * notes->fontMetrics().height());
    QDialogButtonBox* buttons = okAndCancel(dialog);
    auto* form = new QFormLayout(&dialog);
    form->addRow(Tr::tr("&Base"), base);
    form->addRow(Tr::tr("O&ther"), other);
    form->addRow(Tr::tr("&Sides"), found);
    form->addRow(notes);
    form->addRow(buttons);

    RevisionSides sides;
    LatestJob<OrProblem<RevisionSides>> job([&](const OrProblem<RevisionSides>& answer) {
        const auto* problem = std::get_if<Problem>(&answer);
        sides = problem ? RevisionSides{{}, {problem->describe()}} : std::get<RevisionSides>(answer);
        notes->setText(printable(sides.notes.join(u' ')));
        found->clear();
        for (const std::vector<Side>& pair : sides.bySetup)
            found->addItem(printable(Tr::tr("%1 against %2").arg(pair.back().name, pair.front().name)));
        found->setCurrentIndex(0);
        buttons->button(QDialogButtonBox::Ok)->setEnabled(found->count() > 0 && !job.isBusy());
    });
    const auto lookUp = [&] {
        buttons->button(QDialogButtonBox::Ok)->setEnabled(false);
        RevisionsQuery query{{base->text().trimmed(), other->text().trimmed()}, choices};
        query.revisions.removeAll(QString());
        if (!other->text().trimmed().isEmpty())
            job.request([query, runs](const Cancellation& cancellation) {
                return evaluate(query, LoadedRuns(runs), cancellation);
            });
    };
    for (QLineEdit* edit : {base, other})
        QObject::connect(edit, &QLineEdit::textChanged, &dialog, lookUp);
    lookUp();
    other->setFocus();
    dialog.resize(620, dialog.sizeHint().height());
    return dialog.exec() == QDialog::Accepted && found->currentIndex() >= 0 ? sides.bySetup[found->currentIndex()]
                                                                            : std::vector<Side>();
}

} // namespace benchlens
