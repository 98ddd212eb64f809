#include "jobs/sides_editor.h"

#include "base/text.h"
#include "widgets/controls.h"

namespace benchlens {
namespace {

struct SideField {
    const char* key;
    QString title;
    QString placeholder;
    int stretch;
};

std::array<SideField, 4> sideFields()
{
    return {{{"label", Tr::tr("Label"), Tr::tr("Automatic"), 2},
             {"environment", Tr::tr("Its own variables"), Tr::tr("None"), 5},
             {"command", Tr::tr("Its own command"), Tr::tr("The same"), 3},
             {"working_folder", Tr::tr("Its own folder"), Tr::tr("The same"), 2}}};
}

constexpr int removeButtonWidth = 24;

} // namespace

SidesEditor::SidesEditor()
    : m_rows(new QVBoxLayout)
{
    QHBoxLayout* titles = rowOf({});
    for (const SideField& field : sideFields()) {
        auto* title = new ElidedLabel;
        title->setFullText(field.title);
        titles->addWidget(title, field.stretch);
    }
    titles->addSpacing(removeButtonWidth + titles->spacing());
    QToolButton* add = toolButton(Tr::tr("Add a side"), Tr::tr("Each further side is compared with the first"));
    auto* hint = new ElidedLabel;
    hint->setFullText(Tr::tr("The first side is the baseline."));
    QHBoxLayout* bottom = rowOf({add});
    bottom->addWidget(hint, 1);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(2);
    layout->addLayout(titles);
    layout->addLayout(m_rows);
    layout->addLayout(bottom);
    connect(add, &QToolButton::clicked, this, [this] { setSides(sides() << QVariantMap()); });
    setSides({QVariantMap(), QVariantMap()});
}

QVariantList SidesEditor::sides() const
{
    QVariantList all;
    for (int row = 0; row < m_rows->count(); ++row) {
        QVariantMap side;
        for (const QLineEdit* edit : m_rows->itemAt(row)->widget()->findChildren<QLineEdit*>())
            side.insert(edit->property("key").toString(), edit->text());
        all.append(side);
    }
    return all;
}

void SidesEditor::setSides(const QVariantList& sides)
{
    while (m_rows->count() > 0)
        delete m_rows->itemAt(0)->widget();
    for (const QVariant& side : sides)
        addRow(side.toMap());
    emit sidesChanged();
}

void SidesEditor::addRow(const QVariantMap& side)
{
    const int place = m_rows->count();
    QHBoxLayout* fields = rowOf({});
    fields->setContentsMargins({});
    for (const SideField& field : sideFields()) {
        auto* edit = new QLineEdit(side[field.key].toString());
        edit->setProperty("key", field.key);
        edit->setPlaceholderText(field.placeholder);
        edit->setAccessibleName(Tr::tr("Side %1: %2").arg(asText(place + 1), field.title));
        edit->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        fields->addWidget(edit, field.stretch);
    }
    QToolButton* remove = toolButton("×", Tr::tr("Remove this side"));
    remove->setFixedWidth(removeButtonWidth);
    fields->addWidget(remove);
    // Queued, since the button goes with its row.
    connect(
        remove, &QToolButton::clicked, this,
        [this, place] {
            QVariantList rest = sides();
            rest.removeAt(place);
            setSides(rest);
        },
        Qt::QueuedConnection);
    auto* row = new QWidget;
    row->setLayout(fields);
    m_rows->addWidget(row);
    row->show();
}

} // namespace benchlens
