#include "jobs/job_dialog.h"

#include "base/text.h"
#include "jobs/sides_editor.h"
#include "probe/system_facts.h"
#include "widgets/controls.h"

#include <QCheckBox>
#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QMetaProperty>
#include <QPushButton>
#include <QScreen>
#include <QScrollArea>
#include <QStandardPaths>

#include <algorithm>

namespace benchlens {

JobDialog::JobDialog(JobKind kind, const JobForm& last, JobForm given, QWidget* parent)
    : QDialog(parent)
    , m_kind(kind)
    , m_given(std::move(given))
    , m_layout(new QFormLayout(new QWidget))
    , m_name(new QComboBox)
    , m_fault(new QLabel)
{
    const std::array titles = {Tr::tr("Run benchmarks"), Tr::tr("Bisect"), Tr::tr("Measure commits")};
    setWindowTitle(titles.at(static_cast<size_t>(kind)));
    setMinimumWidth(kind == JobKind::Measure ? 780 : 600);
    // The fields scroll on a small screen, so that the buttons stay in reach.
    m_scroller = new QScrollArea;
    m_scroller->setWidget(m_layout->parentWidget());
    m_scroller->setWidgetResizable(true);
    m_scroller->setFrameShape(QFrame::NoFrame);
    m_scroller->setFocusPolicy(Qt::NoFocus);
    m_layout->setContentsMargins({});
    (new QVBoxLayout(this))->addWidget(m_scroller);
    addSavedJobs();
    addText("command", Tr::tr("&Command"),
            kind == JobKind::Measure ? Tr::tr("Empty: the built-in suite") : Tr::tr("Runs in each commit's tree"));
    if (kind != JobKind::Measure) {
        addText("build", Tr::tr("B&uild command"), Tr::tr("None"));
        addText("repository", Tr::tr("&Repository"), {}, true);
    }
    if (kind == JobKind::Commits) {
        addText("range", Tr::tr("Co&mmits"), Tr::tr("A range, such as v1.0..main"));
        addNumber("runs_per_commit", Tr::tr("Runs of e&ach"), 1, CommitsJob().repetitions);
        addNumber("warmup", Tr::tr("&Warm-up runs"), 0, 0);
        addText("history_folder", Tr::tr("Results &in"), Tr::tr("Commits that have runs here are skipped"), true);
    } else if (kind == JobKind::Bisect) {
        addText("good", Tr::tr("&Good commit"), {});
        addText("bad", Tr::tr("&Bad commit"), {});
        addText("filter", Tr::tr("Benchmar&k"), Tr::tr("A regular expression; empty: the largest regression"));
        addText("metric", Tr::tr("&Metric"), Tr::tr("The primary one"));
    } else {
        addComparison();
        addNumber("repetitions", Tr::tr("&Repetitions"), 0, 0, {}, Tr::tr("automatic"));
        addNumber("warmup", Tr::tr("Warm-&up runs"), 0, 0);
        addNumber("precision", Tr::tr("Precision &goal"), 0, 100 * usualPrecision, "%", Tr::tr("none"));
        m_fields["precision"]->setToolTip(
            Tr::tr("When sides are compared, measuring goes on until each change is known to within this much"));
        addNumber("budget", Tr::tr("Ti&me allowed for that goal"), 1, usualBudget, " s");
        addText("working_folder", Tr::tr("&Working folder"), QDir::currentPath(), true);
        addText("folder", Tr::tr("Results &in"), {}, true);
        fill({{"folder", QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/benchlens/runs"}});
    }
    addNumber("timeout", Tr::tr("&Time limit for a run"), 0, 0, " s", Tr::tr("none"));
    addText("results", Tr::tr("Results &file"), Tr::tr("What the command writes, if it is not detected automatically"));
    addText("environment", Tr::tr("&Environment"), "OMP_NUM_THREADS=1 OTHER=value");
    addText("cpus", Tr::tr("&Pin to CPUs"), Tr::tr("Any; or a list such as 0-1,3"));
    m_layout->addRow(QString(), m_fields["shell"] = new QCheckBox(Tr::tr("Run the commands through a s&hell")));
    const JobForm usual = form();
    fill(last);
    fill(m_given);
    foldAway({"warmup", "precision", "budget", "timeout", "results", "cpus"}, usual);
    addPlan();
    m_fault->setTextFormat(Qt::PlainText);
    m_fault->setWordWrap(true);
    m_fault->setText(timingHazards().join(u' '));
    m_fault->setForegroundRole(QPalette::PlaceholderText);
    layout()->addWidget(m_fault);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    buttons->button(QDialogButtonBox::Ok)->setText(Tr::tr("&Start"));
    layout()->addWidget(buttons);
    connect(buttons, &QDialogButtonBox::accepted, this, &JobDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    if (m_compared)
        showFieldsOfComparison();
    fitHeight();
    m_fields["command"]->setFocus();
}

void JobDialog::addText(const char* key, const QString& label, const QString& placeholder, bool isFolder)
{
    auto* edit = new QLineEdit;
    edit->setObjectName(key);
    edit->setPlaceholderText(placeholder);
    if (isFolder) {
        QAction* choose = edit->addAction(style()->standardIcon(QStyle::SP_DirOpenIcon), QLineEdit::TrailingPosition);
        choose->setToolTip(Tr::tr("Choose a folder"));
        connect(choose, &QAction::triggered, edit, [this, edit] {
            if (const QString folder = QFileDialog::getExistingDirectory(this, {}, edit->text()); !folder.isEmpty())
                edit->setText(folder);
        });
    }
    m_layout->addRow(label, m_fields[key] = edit);
}

void JobDialog::addNumber(const char* key, const QString& label, double lowest, double value, const QString& suffix,
                          const QString& lowestText)
{
    auto* box = new QDoubleSpinBox;
    box->setObjectName(key);
    box->setDecimals(suffix == "%" ? 1 : 0);
    box->setRange(lowest, 100'000);
    box->setValue(value);
    box->setSuffix(suffix);
    box->setSpecialValueText(lowestText);
    box->setFixedWidth(230);
    m_layout->addRow(label, m_fields[key] = box);
}

void JobDialog::addComparison()
{
    m_compared = new QComboBox;
    m_compared->setObjectName("compared");
    for (const auto& [key, text] : {std::pair("nothing", Tr::tr("Nothing: only measure the command")),
                                    {"baseline", Tr::tr("The command with a baseline command")},
                                    {"sides", Tr::tr("Sides with their own variables, command or folder")},
                                    {"sweep", Tr::tr("Values of a variable or argument (a sweep)")},
                                    {"revisions", Tr::tr("Two git revisions, or the working tree with one")}})
        m_compared->addItem(text, key);
    m_layout->addRow(Tr::tr("C&ompare"), m_compared);
    addText("baseline", Tr::tr("&Baseline command"), Tr::tr("It takes turns with the command above"));
    auto* sides = new SidesEditor;
    sides->setObjectName("sides");
    m_layout->addRow(Tr::tr("Sides"), m_fields["sides"] = sides);
    addText("sweep_name", Tr::tr("&Variable"), Tr::tr("OMP_NUM_THREADS; or size, if the command has {size} in it"));
    addText("sweep_values", Tr::tr("V&alues"), "1, 2, 4, 8");
    addText("repository", Tr::tr("Repositor&y"), {}, true);
    addText("base_revision", Tr::tr("&Baseline revision"), Tr::tr("A commit, tag or branch, such as main"));
    addText("other_revision", Tr::tr("Other re&vision"), Tr::tr("Empty: the working tree, with your edits"));
    addText("build", Tr::tr("Buil&d command"), Tr::tr("None"));
    connect(m_compared, &QComboBox::currentIndexChanged, this, &JobDialog::showFieldsOfComparison);
    connect(sides, &SidesEditor::sidesChanged, this, &JobDialog::fitHeight, Qt::QueuedConnection);
}

void JobDialog::showFieldsOfComparison()
{
    const QString chosen = m_compared->currentData().toString();
    const QMap<QString, QStringList> fields = {
        {"baseline", {"baseline"}},
        {"sides", {"sides"}},
        {"sweep", {"sweep_name", "sweep_values"}},
        {"revisions", {"repository", "base_revision", "other_revision", "build"}}};
    for (const auto& [compared, keys] : fields.asKeyValueRange()) {
        for (const QString& key : keys)
            if (m_fields[key]->isHidden() == (compared == chosen))
                m_layout->setRowVisible(m_fields[key], compared == chosen);
    }
    qobject_cast<QLineEdit*>(m_fields["working_folder"])
        ->setPlaceholderText(chosen == "revisions" ? Tr::tr("The top folder of each revision's checkout")
                                                   : QDir::currentPath());
    fitHeight();
}

void JobDialog::fitHeight()
{
    m_layout->invalidate();
    const QRect room = screen()->availableGeometry().adjusted(0, 30, 0, -8); // without the frame
    const int around = layout()->totalHeightForWidth(width()) - m_scroller->sizeHint().height();
    resize(width(), std::min(room.height(), around + m_layout->sizeHint().height()));
    if (isVisible() && geometry().bottom() > room.bottom())
        move(x(), y() - (geometry().bottom() - room.bottom()));
}

void JobDialog::foldAway(const QStringList& keys, const JobForm& usual)
{
    QToolButton* more = toolButton(Tr::tr("More settings"), Tr::tr("Warm-up, limits, the results file and CPUs"));
    more->setCheckable(true);
    m_layout->addRow(QString(), more);

    QList<QWidget*> folded;
    for (const QString& key : keys) {
        if (QWidget* field = m_fields.value(key)) {
            const QFormLayout::TakeRowResult row = m_layout->takeRow(field);
            m_layout->addRow(row.labelItem->widget(), field);
            delete row.labelItem;
            delete row.fieldItem;

            folded.append(field);
        }
    }
    const auto show = [this, folded](bool isOpen) {
        for (QWidget* field : folded)
            m_layout->setRowVisible(field, isOpen);
        fitHeight();
    };
    const auto showWhatIsSet = [this, keys, usual, more] {
        const JobForm values = form();
        if (std::ranges::any_of(keys, [&](const QString& key) { return values[key] != usual[key]; }))
            more->setChecked(true);
    };
    show(false);
    connect(more, &QToolButton::toggled, this, show);
    connect(m_name, &QComboBox::textActivated, this, showWhatIsSet);
    showWhatIsSet();
}

void JobDialog::addPlan()
{
    auto* plan = new QLabel(planOf(m_kind, form()));
    plan->setWordWrap(true);
    plan->setMinimumHeight(3 * fontMetrics().lineSpacing()); // the dialog does not grow with its text
    layout()->addWidget(plan);
    const auto update = [this, plan] { plan->setText(planOf(m_kind, form())); };
    if (m_compared)
        connect(m_compared, &QComboBox::currentIndexChanged, plan, update);
    for (QWidget* field : std::as_const(m_fields)) {
        if (auto* edit = qobject_cast<QLineEdit*>(field))
            connect(edit, &QLineEdit::textChanged, plan, update);
        else if (auto* box = qobject_cast<QDoubleSpinBox*>(field))
            connect(box, &QDoubleSpinBox::valueChanged, plan, update);
    }
}

void JobDialog::addSavedJobs()
{
    m_name->setObjectName("name");
    m_name->setEditable(true);
    m_name->setInsertPolicy(QComboBox::NoInsert);
    m_name->addItems(savedJobs().keys());
    m_name->setCurrentIndex(-1);
    m_name->lineEdit()->setPlaceholderText(Tr::tr("Optional; a named job is saved"));
    m_name->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    QToolButton* forget = toolButton(Tr::tr("Delete"), Tr::tr("Remove this saved job"));
    m_name->setAccessibleName(Tr::tr("Name"));
    m_layout->addRow(Tr::tr("Name"), rowOf({m_name, forget}));
    connect(m_name, &QComboBox::textActivated, this, [this](const QString& name) {
        fill(savedJobs().value(name));
        fill(m_given);
    });
    forget->setEnabled(false);
    connect(m_name, &QComboBox::currentTextChanged, forget,
            [this, forget](const QString& name) { forget->setEnabled(m_name->findText(name) >= 0); });
    connect(forget, &QToolButton::clicked, this, [this] {
        saveJob(m_name->currentText(), {});
        m_name->removeItem(m_name->findText(m_name->currentText()));
        m_name->setCurrentIndex(-1);
    });
}

JobForm JobDialog::form() const
{
    JobForm values = {{"name", m_name->currentText().trimmed()}};
    if (m_compared)
        values.insert("compared", m_compared->currentData());
    for (auto field = m_fields.cbegin(); field != m_fields.cend(); ++field)
        values.insert(field.key(), (*field)->metaObject()->userProperty().read(*field));
    return values;
}

void JobDialog::fill(const JobForm& form)
{
    if (form.contains("name"))
        m_name->setCurrentText(form["name"].toString());
    if (m_compared && form.contains("command"))
        m_compared->setCurrentIndex(std::max(0, m_compared->findData(comparedIn(form))));
    for (auto value = form.cbegin(); value != form.cend(); ++value) {
        if (QWidget* field = m_fields.value(value.key()))
            field->metaObject()->userProperty().write(field, *value);
    }
}

void JobDialog::accept()
{
    try {
        m_job = jobOf(m_kind, form());
    } catch (const ProbeError& error) {
        m_fault->setForegroundRole(QPalette::WindowText);
        m_fault->setText(Tr::tr("Not started: %1.").arg(printable(error.message)));
        fitHeight();
        return;
    }
    if (const QString name = m_name->currentText().trimmed(); !name.isEmpty()) {
        JobForm kept = savedJobs().value(name); // with the fields of the other kind of job
        kept.insert(form());
        saveJob(name, kept);
    }
    QDialog::accept();
}

} // namespace benchlens
