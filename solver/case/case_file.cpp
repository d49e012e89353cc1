#include "solver/case/case_file.hpp"

#include "solver/case/eddy_sections.hpp"
#include "solver/case/toml_text.hpp"

namespace bora {
namespace {

struct Reading {
    MeshSettings mesh;
    Case result;
};

// Works on a copy of the document, since the defaults that it fills in depend on the mesh.
Reading read_document(Value document, const std::filesystem::path& folder, Context context) {
    Ledger ledger;
    const Table root(document, "", ledger);

    const MeshSettings mesh = read_mesh_settings(root, folder, context);
    Case result;
    const Vec3 lift_axis = read_flow(root, context, result);
    result.execution = read_execution(root);
    result.time = read_time(root, result);
    result.initial = read_initial_state(root, folder, context, result);
    result.turbulence = read_turbulence(root, context, result);
    result.scheme = read_scheme(root, result);
    result.boundaries = read_boundaries(root, context, result);
    result.reference = read_reference(root, context, result, lift_axis);
    result.sources = read_sources(root, context, result);
    result.sponge = read_sponge(root.only_if(!result.fluid.incompressible, no_gas), result);
    result.flow_rate = read_flow_rate(root, context, result);
    result.statistics = read_statistics(root, context, result);
    result.probes = read_probes(root, context);
    result.acoustics = read_acoustics(root, context, result);
    result.output = read_output(root);
    read_sampling(root, context, result);
    root.finish();
    result.effective_text = to_toml(document);
    return {mesh, result};
}

}  // namespace

struct CaseFile::Document {
    Value root;
    std::filesystem::path folder;
    MeshSettings mesh;
};

CaseFile::CaseFile(const std::filesystem::path& path, const std::vector<std::string>& overrides) {
    Document document{read_toml(path), std::filesystem::absolute(path).parent_path()};
    for (const std::string& word : overrides) apply_override(document.root, word);
    document.mesh = read_document(document.root, document.folder, {}).mesh;
    document_ = std::make_shared<const Document>(std::move(document));
}

MeshSettings CaseFile::mesh_settings() const { return document_->mesh; }

Case CaseFile::for_mesh(int dimension, const std::vector<std::string>& boundary_names) const {
    return read_document(document_->root, document_->folder, {dimension, boundary_names}).result;
}

}  // namespace bora
