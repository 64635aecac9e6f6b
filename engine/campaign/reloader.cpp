// Polls a level's and a module's files, and reloads them. The files of a broken version are watched
// too, so that adding a missing image fixes it.
#include "campaign/reloader.hpp"

#include "campaign/load.hpp"

namespace lintel {

namespace {

/// The script that has changed, or else the map.
std::string name_of_change(const LoadedLevel& old, const LoadedLevel& level,
                           const MapAddress& address) {
    const std::map<std::string, std::string>& earlier = old.materials.definitions->sources;
    for (const auto& [name, text] : level.materials.definitions->sources) {
        if (earlier.contains(name) && earlier.at(name) != text) {
            return name;
        }
    }
    return address.path.filename().string();
}

} // namespace

Reloader::Reloader(Campaign& campaign, BakeRequest bake)
    : campaign_(campaign), bake_(std::move(bake)) {
    watch_level();
    if (!campaign.module_path.empty()) {
        module_file_.add(campaign.module_path);
    }
}

Reloader::~Reloader() {
    is_outdated_ = true;
}

void Reloader::watch_level() {
    address_ = campaign_.address();
    level_files_ = {};
    level_files_.add(address_.path);
    for (const std::filesystem::path& file : campaign_.level().materials.files) {
        level_files_.add(file);
    }
    level_errors_.clear();
    is_outdated_ = true;
    needs_loading_ = false;
}

void Reloader::start_loading() {
    needs_loading_ = false;
    is_outdated_ = false;
    loading_ = std::async(std::launch::async, [this, address = address_, bake = bake_]() mutable {
        Loaded loaded;
        loaded.level = load_level(address, Report(loaded.messages, address.path), &loaded.files);
        const auto goes_on = [this](double) { return !is_outdated_; };
        bake.progress = goes_on;
        if (loaded.level) {
            light_level(*loaded.level, bake);
        }
        return loaded;
    });
}

bool Reloader::finish_loading() {
    Loaded loaded = loading_.get();
    if (is_outdated_) {
        return false;
    }
    for (const std::filesystem::path& file : loaded.files) {
        level_files_.add(file);
    }
    level_errors_ = std::move(loaded.messages);
    std::erase_if(level_errors_,
                  [](const Message& message) { return message.severity != Severity::error; });
    if (loaded.level) {
        reloaded_ = name_of_change(campaign_.level(), *loaded.level, address_);
        campaign_.replace(std::move(*loaded.level));
    }
    return loaded.level.has_value();
}

bool Reloader::follow_module() {
    const std::filesystem::path& path = campaign_.module_path;
    if (module_file_.has_changed()) {
        polls_left_for_module_ = polls_for_a_build;
        module_errors_.clear();
    } else if (module_file_.is_changing()) {
        return false;
    }
    if (polls_left_for_module_ == 0 || (--polls_left_for_module_ > 0 && os::is_half_built(path))) {
        return false;
    }
    polls_left_for_module_ = 0;
    const bool is_loaded = campaign_.module.load(path, Report(module_errors_, path));
    if (is_loaded) {
        campaign_.module.provide_shaders(campaign_.level().materials);
    }
    return is_loaded;
}

std::optional<std::string> Reloader::poll() {
    if (campaign_.address().path != address_.path ||
        campaign_.address().wad.map != address_.wad.map) {
        watch_level();
    }
    if (level_files_.has_changed()) {
        needs_loading_ = true;
        is_outdated_ = true;
    }
    if (loading_.valid() &&
        loading_.wait_for(std::chrono::seconds(0)) == std::future_status::ready &&
        finish_loading()) {
        return reloaded_;
    }
    if (needs_loading_ && !loading_.valid()) {
        start_loading();
    }
    if (follow_module()) {
        return campaign_.module_path.filename().string();
    }
    return std::nullopt;
}

std::vector<Message> Reloader::errors() const {
    std::vector<Message> all = level_errors_;
    if (const std::optional<Message>& failure = campaign_.failure(); failure && all.empty()) {
        all.push_back(*failure);
    }
    all.insert(all.end(), module_errors_.begin(), module_errors_.end());
    return all;
}

} // namespace lintel
