// The large browser, of materials or of things: categories, a search box, and thumbnails.
#pragma once

#include "ui/panels.hpp"

namespace lintel::edit {

class Browser {
public:
    /// Opens it for Ui::browse_request, if there is one. True while it is open.
    bool draw(Ui& ui);

private:
    void open(Ui& ui, BrowseRequest request);
    void draw_categories(const Ui& ui);
    void draw_paint_targets(const Ui& ui);
    [[nodiscard]] const std::vector<std::string>& recent(const Ui& ui) const;
    [[nodiscard]] std::vector<const CatalogEntry*> shown(const Ui& ui);
    void choose(Ui& ui, const CatalogEntry& entry) const;

    BrowseRequest request_;
    Catalog catalog_;
    std::set<std::string> used_;
    std::string search_;
    std::string category_;
    CatalogEntry color_;
    std::optional<Part> part_; ///< Of the plan's selection, to paint.
};

} // namespace lintel::edit
